//! The real binary, with no environment and no terminal.

use super::{Player, poll, wait_until};
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};

const GREETING_LINES: usize = 5;

pub struct Process {
    child: Child,
    pub port: u16,
    /// What the server printed when it started.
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
        let lines: Vec<String> = lines.take(GREETING_LINES).map(Result::unwrap).collect();
        let greeting = lines.join("\n");
        let Some(port) = port_in(&greeting) else {
            panic!("it did not start: {}", fs::read_to_string(&log).unwrap());
        };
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

    /// Sends the server a signal, such as `TERM`.
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.id());
        let status = Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert!(status.success());
    }

    pub async fn exited(&mut self) -> ExitStatus {
        poll("the server exits", async || self.child.try_wait().unwrap()).await
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    /// Waits until the log has `text`.
    pub async fn logged(&self, text: &str) {
        wait_until(text, async || self.log().contains(text)).await;
    }

    /// The same player at this server's port, since each start takes a new one.
    pub fn client_for(&self, player: &Player) -> Player {
        Player {
            port: self.port,
            ..player.clone()
        }
    }
}

fn port_in(greeting: &str) -> Option<u16> {
    let (_, after_host) = greeting.split_once("127.0.0.1:")?;
    after_host.lines().next()?.parse().ok()
}

/// Kills the server as `kill -9` does, so it has no chance to save.
impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
