//! The files that a run reads and writes, and the folder that it runs in.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::Job;

/// They are opened once and used for run after run, since making a file costs a tenth as much as a small run.
pub struct Streams {
    stdin: File,
    stdout: File,
    stderr: File,
    folder: PathBuf,
}

impl Streams {
    pub fn open(scratch: &Path) -> io::Result<Self> {
        let open = |name| File::options().read(true).write(true).create(true).truncate(false).open(scratch.join(name));
        let folder = scratch.join("work");
        fs::create_dir_all(&folder)?;
        Ok(Self { stdin: open("stdin")?, stdout: open("stdout")?, stderr: open("stderr")?, folder })
    }

    pub fn set_input(&mut self, input: &[u8]) -> io::Result<()> {
        self.stdin.rewind()?;
        self.stdin.write_all(input)?;
        self.stdin.set_len(input.len() as u64)
    }

    /// The job's command, connected to these files.
    pub fn command(&self, job: &Job) -> io::Result<Command> {
        let from_the_start = |mut file: &File| file.rewind().and_then(|()| file.try_clone());
        let mut command = job.invocation.command();
        command.current_dir(job.folder.as_ref().unwrap_or(&self.folder));
        command.stdin(from_the_start(&self.stdin)?).stdout(from_the_start(&self.stdout)?);
        if !job.shows_stderr {
            command.stderr(from_the_start(&self.stderr)?);
        }
        Ok(command)
    }

    /// The size of the larger output so far.
    pub fn output_bytes(&self) -> io::Result<u64> {
        Ok(self.stdout.metadata()?.len().max(self.stderr.metadata()?.len()))
    }

    /// Standard output and standard error, up to `limit` bytes of each. Nothing of the run is left afterwards.
    pub fn take_output(&mut self, limit: u64) -> io::Result<(Vec<u8>, Vec<u8>)> {
        let take = |file: &mut File| {
            let len = file.metadata()?.len();
            let mut bytes = vec![0; len.min(limit) as usize];
            if len > 0 {
                file.rewind()?;
                file.read_exact(&mut bytes)?;
                file.set_len(0)?;
            }
            io::Result::Ok(bytes)
        };
        if !fs::read_dir(&self.folder).is_ok_and(|mut entries| entries.next().is_none()) {
            // The program may have removed the folder itself. Any other failure shows when it is made again.
            let _ = fs::remove_dir_all(&self.folder);
            fs::create_dir(&self.folder)?;
        }
        Ok((take(&mut self.stdout)?, take(&mut self.stderr)?))
    }
}
