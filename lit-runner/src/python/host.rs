//! The Python process, and the conversation with it.
//!
//! Each message is a line of JSON. We send `{"request": name, "arguments": ...}`. The host answers with `{"reply": ...}`
//! or `{"error": text}`, and before that may send requests of its own, which we answer in the same way.

use std::cell::RefCell;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};

use serde_json::{Value, json};

use super::{callbacks, package};
use relit_support::cannot;

use crate::execute::Announce;
use crate::options::variable;
use crate::outcome::text;
use crate::runtime::Runtime;
use crate::{paths, process};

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

fn interpreter(runtime: &Runtime) -> Result<PathBuf, String> {
    let search_path = std::env::var_os("PATH").unwrap_or_default();
    let find = |name: OsString| paths::find_program(&name, &search_path, Path::new("")).map(|(path, _)| path);
    let asked = runtime
        .options
        .get::<PathBuf>("python")
        .or_else(|| variable("LIT_PYTHON").or_else(|| variable("LIT_LAUNCHER")).map(Into::into));
    if let Some(asked) = asked {
        return find(asked.clone().into()).ok_or(format!("cannot find the Python interpreter '{}'", asked.display()));
    }
    let in_environment = variable("VIRTUAL_ENV").map(|root| format!("{root}/bin/python"));
    in_environment.into_iter().chain(["python3".into(), "python".into()]).find_map(|name| find(name.into())).ok_or_else(
        || {
            "this suite's config is written in Python, and no python3 is on PATH. Install Python 3.8 or later \
         (for example with 'apt install python3'), name one with --python, or give the suite a lit.toml"
                .into()
        },
    )
}

impl Host {
    pub fn start(runtime: &Runtime) -> Result<Host, String> {
        let interpreter = interpreter(runtime)?;
        let package = package::install(runtime.scratch())
            .map_err(|error| format!("cannot unpack lit's Python package: {error}"))?;
        let started = UnixStream::pair().and_then(|(ours, theirs)| {
            let mut command = Command::new(&interpreter);
            command.args(["-c", BOOTSTRAP]).arg(package).env_remove("LIT_LAUNCHER").stdin(OwnedFd::from(theirs));
            Ok(Host { channel: Channel::new(ours), child: Some(command.spawn()?), copy: RefCell::new(None) })
        });
        started.map_err(|error| cannot("start", &interpreter, &error))
    }

    pub fn on_stdin() -> Result<Host, String> {
        let socket =
            io::stdin().as_fd().try_clone_to_owned().map_err(|error| format!("cannot reach Python: {error}"))?;
        Ok(Host { channel: Channel::new(socket.into()), child: None, copy: RefCell::new(None) })
    }

    pub fn request(&self, name: &str, arguments: Value, runtime: &Runtime) -> Result<Value, String> {
        self.channel.converse(name, arguments, runtime, &|_| {}).unwrap_or_else(|error| Err(lost(&error)))
    }

    pub fn request_in_worker(
        &self,
        name: &str,
        arguments: Value,
        runtime: &Runtime,
        announce: Announce,
    ) -> Result<Value, String> {
        let channel = self.copy.take().map_or_else(|| self.fork(), Ok).map_err(|error| lost(&error))?;
        // A copy that has died is dropped here, so the next test gets a new one.
        let reply = channel.converse(name, arguments, runtime, announce).map_err(|error| lost(&error))?;
        self.copy.replace(Some(channel));
        reply
    }

    /// Asks the host for a copy of itself in this worker's process group.
    fn fork(&self) -> io::Result<Channel> {
        let (ours, theirs) = UnixStream::pair()?;
        process::send_with_fd(self.channel.0.borrow().get_ref(), &std::process::id().to_le_bytes(), theirs.as_fd())?;
        Ok(Channel::new(ours))
    }
}

fn lost(error: &io::Error) -> String {
    format!("the Python process ended unexpectedly ({})", relit_support::describe_io_error(error))
}

impl Drop for Host {
    /// The host lives until now because a config may keep a temporary folder or a server for its tests.
    fn drop(&mut self) {
        let _ = self.channel.0.borrow().get_ref().shutdown(std::net::Shutdown::Write);
        let Some(child) = &mut self.child else { return };
        // Let it run its exit handlers, but not wait for ever on a thread that a config started.
        let patience = std::time::Duration::from_millis(if process::interruption().is_some() { 200 } else { 10_000 });
        if !process::poll(&[Some(self.channel.0.borrow().get_ref().as_fd())], Some(patience))
            .is_ok_and(|ready| ready[0])
        {
            process::signal_descendants(child.id() as process::Pid, libc::SIGKILL);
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
            && !process::poll(&[Some(reader.get_ref().as_fd()), process::interruption_fd()], None)?[0]
        {
            if process::interruption().is_some() {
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
    fn converse(
        &self,
        name: &str,
        arguments: Value,
        runtime: &Runtime,
        announce: Announce,
    ) -> io::Result<Result<Value, String>> {
        self.send(&json!({ "request": name, "arguments": arguments }))?;
        loop {
            let mut message = self.receive()?;
            let Some(name) = message["request"].as_str() else {
                return Ok(message.get_mut("reply").map(Value::take).ok_or_else(|| text(&message["error"])));
            };
            self.send(&match callbacks::answer(name, &message["arguments"], runtime, announce) {
                Ok(reply) => json!({ "reply": reply }),
                Err(error) => json!({ "error": error }),
            })?;
        }
    }
}
