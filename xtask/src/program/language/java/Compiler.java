package xtask;

import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticListener;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Compiler CLASSPATH: compiles each file that it is asked to, into the folder that the file is in.
 * A request is a path in base64. The reply is null, or else the list of the lines that are blamed.
 */
public class Compiler {
    public static void main(String[] args) throws Exception {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.US_ASCII));
        for (String request; (request = requests.readLine()) != null; ) {
            File file = new File(new String(Base64.getDecoder().decode(request), StandardCharsets.UTF_8));
            Set<Long> blamed = new TreeSet<>();
            DiagnosticListener<JavaFileObject> listener = said -> {
                if (said.getKind() == Diagnostic.Kind.ERROR) {
                    blamed.add(Math.max(0, said.getLineNumber()));
                }
            };
            // Joining strings in the usual way is slow to link.
            List<String> flags = Arrays.asList("-g:none", "-proc:none", "-nowarn", "-XDstringConcat=inline",
                    "-Xmaxerrs", "99999", "-cp", args[0], "-d", file.getParent());
            boolean isBuilt = javac.getTask(null, files, listener, flags, null, files.getJavaFileObjects(file)).call();
            System.out.println("\n\u001ecompiled " + (isBuilt ? null : blamed));
        }
    }
}
