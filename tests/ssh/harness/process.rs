//! The real binary, with no environment and no terminal.

use super::{Player, until};
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};

pub struct Process {
    child: Child,
    pub port: u16,
    pub greeting: String,
    log: tempfile::NamedTempFile,
}

impl Process {
    pub fn command(dir: &Path, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ssh-arcade"));
        command
            .env_clear()
            .current_dir(dir)
            .args(arguments)
            .stdin(Stdio::null());
        command
    }

    /// Runs the binary in `dir` to its end. Gives its output, or its error.
    pub fn run(dir: &Path, arguments: &[&str]) -> Result<String, String> {
        let output = Self::command(dir, arguments).output().unwrap();
        match output.status.code() {
            Some(0) => Ok(String::from_utf8(output.stdout).unwrap()),
            Some(1) => Err(String::from_utf8(output.stderr).unwrap()),
            other => panic!("exit status {other:?}: {output:?}"),
        }
    }

    /// Serves from `dir/data`, with `config` in `dir/config.toml`.
    pub fn serve(dir: &Path, config: &str) -> Self {
        fs::write(dir.join("config.toml"), config).unwrap();
        let log = tempfile::NamedTempFile::new().unwrap();
        let mut command = Self::command(
            dir,
            &[
                "--listen",
                "127.0.0.1:0",
                "--data-dir",
                "data",
                "--config",
                "config.toml",
            ],
        );
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(File::create(&log).unwrap())
            .spawn()
            .unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let greeting = lines
            .take(5)
            .map(Result::unwrap)
            .collect::<Vec<_>>()
            .join("\n");
        let port = greeting
            .split("127.0.0.1:")
            .nth(1)
            .and_then(|rest| rest.lines().next()?.parse().ok());
        let port = port
            .unwrap_or_else(|| panic!("it did not start: {}", fs::read_to_string(&log).unwrap()));
        Self {
            child,
            port,
            greeting,
            log,
        }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&self, name: &str) {
        assert!(
            Command::new("sh")
                .arg("-c")
                .arg(format!("kill -{name} {}", self.id()))
                .status()
                .unwrap()
                .success()
        );
    }

    pub async fn exited(&mut self) -> ExitStatus {
        until("the server exits", async || self.child.try_wait().unwrap()).await
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    pub async fn logged(&self, text: &str) {
        until(text, async || self.log().contains(text).then_some(())).await;
    }

    /// The same key, at this server's port.
    pub fn admit(&self, player: &Player) -> Player {
        Player {
            port: self.port,
            ..player.clone()
        }
    }
}

/// `kill -9`
impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
