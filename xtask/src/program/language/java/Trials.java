package xtask;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Trials FOLDER CLASS: runs a switched program once for each request, after setting up its static fields again.
 * explain/repair/trials.rs has the protocol. A thread cannot be stopped, so if one overruns this JVM ends.
 */
public class Trials {
    public static final int[] xt_on = new int[1 << 14];

    /** The first trials also load and compile the JDK's classes. */
    private static final int SLOW_TRIALS = 20, TIME_TO_WARM_UP = 1000;
    private static final Error STOP = new Error(null, null, false, false) {};
    private static final ThreadGroup PROGRAM = new ThreadGroup("program") {
        @Override
        public void uncaughtException(Thread thread, Throwable crash) {
            hasCrashed = true;
        }
    };
    /** The methods that set up static fields, by their names, which are in the order of the source. */
    private static final Map<String, Method> STARTS = new TreeMap<>();
    private static final BitSet ENTERED = new BitSet();

    private static long steps, mostSteps;
    private static StringBuilder trace;
    private static volatile boolean hasCrashed, hasExited;

    public static boolean xt_enter(int block) {
        if (++steps > mostSteps) {
            throw STOP;
        }
        if (trace != null && (!ENTERED.get(block) || (steps & (steps - 1)) == 0)) {
            ENTERED.set(block);
            trace.append(block).append(' ').append(steps).append('\n');
        }
        return true;
    }

    /** In place of {@code System.exit}. */
    public static void xt_exit() {
        hasExited = true;
        mostSteps = 0;
        throw STOP;
    }

    /** It makes a statement of an expression. */
    public static void xt_drop(Object value) {}

    public static void main(String[] args) throws Exception {
        PrintStream replies = System.out;
        Method main = load(Paths.get(args[0]), args[1]);
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
        for (int count = 1; ; count++) {
            String request = requests.readLine();
            if (request == null) {
                return;
            }
            boolean hasEndedWell = trial(request.split(" "), main, count <= SLOW_TRIALS ? TIME_TO_WARM_UP : 0);
            replies.println(hasEndedWell ? "\n\u001etrial 1" : "\n\u001etrial 0");
        }
    }

    private static boolean trial(String[] request, Method main, int grace) throws Exception {
        Arrays.fill(xt_on, 0);
        for (int at = 3; at < request.length; at += 2) {
            xt_on[Integer.parseInt(request[at])] = Integer.parseInt(request[at + 1]);
        }
        steps = 0;
        mostSteps = Long.parseLong(request[0]);
        trace = request[2].equals("1") ? new StringBuilder() : null;
        ENTERED.clear();
        hasCrashed = hasExited = false;
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        System.setIn(new BufferedInputStream(new ByteArrayInputStream(Files.readAllBytes(Paths.get("xt-input")))));
        System.setOut(new PrintStream(output, true, "UTF-8"));
        System.setErr(new PrintStream(new ByteArrayOutputStream()));

        Thread first = new Thread(PROGRAM, () -> {
            try {
                for (Method start : STARTS.values()) {
                    start.invoke(null);
                }
                main.invoke(null, (Object) new String[0]);
            } catch (InvocationTargetException | IllegalAccessException crash) {
                hasCrashed = true;
            }
        });
        first.start();
        for (Thread[] alive = {first}; PROGRAM.enumerate(alive) > 0; ) {
            alive[0].join(Long.parseLong(request[1]) + grace);
            if (alive[0].isAlive()) {
                Runtime.getRuntime().halt(1);
            }
        }
        Files.write(Paths.get("xt-output"), output.toByteArray());
        if (trace != null) {
            Files.write(Paths.get("xt-trace"), trace.toString().getBytes(StandardCharsets.US_ASCII));
        }
        return hasExited || !hasCrashed;
    }

    private static Method load(Path folder, String mainClass) throws Exception {
        ClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()});
        try (Stream<Path> files = Files.walk(folder)) {
            for (Object file : files.map(folder::relativize).filter(it -> it.toString().endsWith(".class")).toArray()) {
                String name = file.toString().replaceFirst("\\.class$", "").replace(File.separatorChar, '.');
                for (Method method : loader.loadClass(name).getDeclaredMethods()) {
                    if (method.getName().startsWith("xt_start_")) {
                        method.setAccessible(true);
                        STARTS.put(method.getName(), method);
                    }
                }
            }
        }
        Method main = loader.loadClass(mainClass).getMethod("main", String[].class);
        main.setAccessible(true);
        return main;
    }
}
