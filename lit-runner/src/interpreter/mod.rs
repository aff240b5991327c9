//! The Python process, and the conversation with it.
//!
//! Each message is a line of JSON. We send `{"request": name, "arguments": ...}`. The host answers with `{"reply": ...}`
//! or `{"error": text}`, and before that may send requests of its own, which we answer in the same way.

mod package;

use std::cell::RefCell;
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use serde_json::{Value, json};

use crate::error::{OrCannot, PythonError};
use crate::options::path_variable;
use crate::os::{self, Pid, Signal};
use crate::outcome::text;
use crate::paths;

/// Answers a request of the host's, given its name and arguments. The error is the text of Python's exception.
pub type Answer<'a> = &'a dyn Fn(&str, &Value) -> Result<Value, String>;

/// Puts our package in the place of the working folder, which `-c` makes the first place to look for modules.
const BOOTSTRAP: &str =
    "import sys; sys.path[:] = [sys.argv[1], *filter(None, sys.path)]; import lit._host; lit._host.serve_stdin()";

pub struct Host {
    channel: Channel,
    /// Absent if Python started us.
    child: Option<Child>,
    /// In a worker: the channel to its own copy of the host.
    copy: RefCell<Option<Channel>>,
}

struct Channel(RefCell<BufReader<UnixStream>>);

fn find_interpreter(asked: Option<&Path>) -> Result<PathBuf, PythonError> {
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    let find = |name: &Path| paths::find_program(name.as_ref(), &search_path, Path::new("")).map(|(path, _)| path);
    let in_environment = path_variable("VIRTUAL_ENV").map(|root| root.join("bin/python"));
    let mut usual = in_environment.into_iter().chain(["python3".into(), "python".into()]);
    asked
        .map_or_else(|| usual.find_map(|name| find(&name)), find)
        .ok_or_else(|| PythonError::NotFound(asked.map(Into::into)))
}

impl Host {
    pub fn start(asked: Option<&Path>, scratch: &Path) -> Result<Host, PythonError> {
        let interpreter = find_interpreter(asked)?;
        let package = package::install(scratch).map_err(PythonError::Unpack)?;
        let started = UnixStream::pair().and_then(|(ours, theirs)| {
            let mut command = Command::new(&interpreter);
            command.args(["-c", BOOTSTRAP]).arg(package).env_remove("LIT_LAUNCHER").stdin(OwnedFd::from(theirs));
            Ok(Host { channel: Channel::new(ours), child: Some(command.spawn()?), copy: RefCell::new(None) })
        });
        started.or_cannot("start", &interpreter).map_err(PythonError::Start)
    }

    pub fn on_stdin() -> Result<Host, PythonError> {
        let socket = io::stdin().as_fd().try_clone_to_owned().map_err(PythonError::Lost)?;
        Ok(Host { channel: Channel::new(socket.into()), child: None, copy: RefCell::new(None) })
    }

    pub fn request(&self, name: &str, arguments: Value, answer: Answer) -> Result<Value, PythonError> {
        self.channel.converse(name, arguments, answer).map_err(PythonError::Lost)?
    }

    pub fn request_in_worker(&self, name: &str, arguments: Value, answer: Answer) -> Result<Value, PythonError> {
        let channel = self.copy.take().map_or_else(|| self.fork(), Ok).map_err(PythonError::Lost)?;
        // A copy that has died is dropped here, so the next test gets a new one.
        let reply = channel.converse(name, arguments, answer).map_err(PythonError::Lost)?;
        self.copy.replace(Some(channel));
        reply
    }

    /// Asks the host for a copy of itself in this worker's process group.
    fn fork(&self) -> io::Result<Channel> {
        let (ours, theirs) = UnixStream::pair()?;
        os::send_with_fd(self.channel.0.borrow().get_ref(), &std::process::id().to_le_bytes(), theirs.as_fd())?;
        Ok(Channel::new(ours))
    }
}

impl Drop for Host {
    /// The host lives until now because a config may keep a temporary folder or a server for its tests.
    fn drop(&mut self) {
        let _ = self.channel.0.borrow().get_ref().shutdown(std::net::Shutdown::Write);
        let Some(child) = &mut self.child else { return };
        // Let it run its exit handlers, but not wait for ever on a thread that a config started.
        let patience = std::time::Duration::from_millis(if os::interruption().is_some() { 200 } else { 10_000 });
        if !os::poll(&[Some(self.channel.0.borrow().get_ref().as_fd())], Some(patience)).is_ok_and(|ready| ready[0]) {
            os::signal_descendants(Pid::from_child(child), Signal::KILL);
            let _ = child.kill();
        }
        let _ = child.wait();
    }
}

impl Channel {
    fn new(socket: UnixStream) -> Self {
        Channel(RefCell::new(BufReader::new(socket)))
    }

    fn send(&self, message: &Value) -> io::Result<()> {
        self.0.borrow_mut().get_mut().write_all(format!("{message}\n").as_bytes())
    }

    fn receive(&self) -> io::Result<Value> {
        let mut reader = self.0.borrow_mut();
        while reader.buffer().is_empty()
            && !os::poll(&[Some(reader.get_ref().as_fd()), os::interruption_fd()], None)?[0]
        {
            if os::interruption().is_some() {
                return Err(io::ErrorKind::Interrupted.into());
            }
        }
        let mut line = Vec::new();
        match reader.read_until(b'\n', &mut line)? {
            0 => Err(io::ErrorKind::UnexpectedEof.into()),
            _ => Ok(serde_json::from_str(&String::from_utf8_lossy(&line))?),
        }
    }

    /// The outer error is a broken channel, and the inner one the host's own.
    fn converse(&self, name: &str, arguments: Value, answer: Answer) -> io::Result<Result<Value, PythonError>> {
        self.send(&json!({ "request": name, "arguments": arguments }))?;
        loop {
            let mut message = self.receive()?;
            let Some(name) = message["request"].as_str() else {
                return Ok(message
                    .get_mut("reply")
                    .map(Value::take)
                    .ok_or_else(|| PythonError::Raised(text(&message["error"]))));
            };
            self.send(&match answer(name, &message["arguments"]) {
                Ok(reply) => json!({ "reply": reply }),
                Err(error) => json!({ "error": error }),
            })?;
        }
    }
}
