//! The internal shell's own commands that work on files and streams.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use relit_support::{Environment, Invocation, Tool, describe_io_error, descriptor_named};

use super::stage::Program;
use super::{Misuse, diff, state};
use crate::os;

/// How much a pipe takes before its writer has to wait.
pub const PIPE_CAPACITY: usize = 64 << 10;

/// The commands that LLVM's lit carries out itself. In a pipeline, `echo` is the system's program.
pub fn find(name: &str, alone: bool) -> Option<Program> {
    Some(match name {
        "echo" if alone => Program::InProcess(echo),
        "mkdir" => Program::InProcess(mkdir),
        "rm" => Program::InProcess(rm),
        _ => Program::ChangeState(state::find(name)?),
    })
}

/// The commands for which LLVM's lit starts a process, and we need not.
pub fn find_stand_in(args: &[OsString], alone: bool) -> Option<Tool> {
    // The system's `echo` has other flags and escapes than the shell's.
    let has_flag = || args[1..].iter().find(|arg| *arg != "-n").is_some_and(|arg| arg.as_bytes().starts_with(b"-"));
    Some(match args[0].to_str()? {
        "cat" => cat,
        "diff" => diff::run,
        "echo" if !alone && !has_flag() => echo,
        _ => return None,
    })
}

/// The commands that bash has built in and we stand in for. Its `echo` only gets here without flags.
pub fn find_in_bash(name: &str) -> Option<Tool> {
    Some(match name {
        "echo" => echo,
        "true" => |_| 0,
        "false" => |_| 1,
        _ => return None,
    })
}

pub fn fail(call: &mut Invocation, message: std::fmt::Arguments) -> u8 {
    let _ = writeln!(call.stderr, "{message}");
    1
}

/// Separates the one-letter flags in `args`, which must be among `known`, from the operands.
fn split_flags<'a>(args: &'a [OsString], known: &str) -> Result<(String, Vec<&'a OsString>), Misuse> {
    let (mut flags, mut operands) = (String::new(), Vec::new());
    let mut rest = args[1..].iter();
    while let Some(arg) = rest.next() {
        match arg.to_str().and_then(|arg| arg.strip_prefix('-')) {
            Some("-") => operands.extend(rest.by_ref()),
            Some("-show-nonprinting") if known.contains('v') => flags.push('v'),
            Some(letters) if !letters.is_empty() => match letters.chars().find(|&letter| !known.contains(letter)) {
                Some(_) => {
                    return Err(
                        format!("Unsupported: '{}':  option -{letters} not recognized", args[0].display()).into()
                    );
                }
                None => flags += letters,
            },
            _ => operands.push(arg),
        }
    }
    Ok((flags, operands))
}

pub fn print_environment(call: &mut Invocation) -> u8 {
    let Environment::Given(variables) = call.env else { return 1 };
    let lines = variables.iter().map(|(name, value)| [name.as_bytes(), b"=", value.as_bytes(), b"\n"].concat());
    write_output(call, &lines.collect::<Vec<_>>().concat())
}

/// That the reader of a short output has already gone is no failure, or `echo a | true` would be a race.
fn write_output(call: &mut Invocation, bytes: &[u8]) -> u8 {
    match call.stdout.write_all(bytes) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe && bytes.len() > PIPE_CAPACITY => {
            os::exit_code_for(os::Signal::PIPE)
        }
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            let name = call.args[0].clone();
            fail(call, format_args!("{}: write error: {}", name.display(), describe_io_error(&error)))
        }
        _ => 0,
    }
}

fn echo(call: &mut Invocation) -> u8 {
    let (flags, words) =
        call.args[1..].split_at(call.args[1..].iter().take_while(|arg| *arg == "-e" || *arg == "-n").count());
    let has = |flag: &str| flags.iter().any(|given| given == flag);
    let words = words.iter().map(|word| if has("-e") { unescape(word.as_bytes()) } else { word.as_bytes().to_vec() });
    let mut line = words.collect::<Vec<_>>().join(&b' ');
    if !has("-n") {
        line.push(b'\n');
    }
    write_output(call, &line)
}

/// Decodes the escapes of a Python string. A numeric one gives a character, in UTF-8.
fn unescape(mut rest: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let Some((&byte, after)) = rest.split_first() {
        rest = after;
        let (b'\\', Some(&letter)) = (byte, rest.first()) else {
            bytes.push(byte);
            continue;
        };
        if let Some(at) = memchr::memchr(letter, b"abfnrtv\\'\"") {
            bytes.push(b"\x07\x08\x0c\n\r\t\x0b\\'\""[at]);
            rest = &rest[1..];
            continue;
        }
        let (skip, radix, most) = match letter {
            b'x' => (1, 16, 2),
            b'u' => (1, 16, 4),
            b'U' => (1, 16, 8),
            _ => (0, 8, 3),
        };
        let digits: Vec<u32> =
            rest[skip..].iter().take(most).map_while(|&digit| char::from(digit).to_digit(radix)).collect();
        match digits.iter().copied().reduce(|value, digit| value * radix + digit).and_then(char::from_u32) {
            Some(character) => {
                bytes.extend(character.encode_utf8(&mut [0; 4]).bytes());
                rest = &rest[skip + digits.len()..];
            }
            None => bytes.push(b'\\'),
        }
    }
    bytes
}

fn cat(call: &mut Invocation) -> u8 {
    let (flags, mut names) = match split_flags(call.args, "v") {
        Ok(parts) => parts,
        Err(Misuse(message)) => return fail(call, format_args!("{message}")),
    };
    let standard_input = OsString::from("-");
    if names.is_empty() {
        names.push(&standard_input);
    }
    let copy = if flags.is_empty() {
        |from: &mut dyn Read, to: &mut dyn Write| io::copy(from, to).map(drop)
    } else {
        copy_visibly
    };
    for name in names {
        let copied = if names_standard_input(call, name.as_ref()) {
            copy(call.stdin, call.stdout)
        } else {
            File::open(call.resolve(name)).and_then(|file| copy(&mut present_content(&file), call.stdout))
        };
        if let Err(error) = copied {
            return fail(call, format_args!("{}", describe_as_python(&error, name)));
        }
    }
    0
}

pub fn names_standard_input(call: &Invocation, name: &Path) -> bool {
    name == Path::new("-") || descriptor_named(&call.resolve(name)) == Some(0)
}

/// Stops at the file's present end, or `cat a >> a` never would. Pipes, and the files in `/proc`, have no length.
pub fn present_content(file: &File) -> impl Read {
    file.take(file.metadata().map(|it| it.len()).ok().filter(|&length| length > 0).unwrap_or(u64::MAX))
}

/// `cat -v`: control characters as `^X`, and bytes above 127 as `M-x`.
fn copy_visibly(from: &mut dyn Read, to: &mut dyn Write) -> io::Result<()> {
    let mut to = BufWriter::new(to);
    for byte in io::BufReader::new(from).bytes() {
        let byte = byte?;
        to.write_all(if byte > 127 { b"M-" } else { b"" })?;
        match byte & 127 {
            _ if byte == b'\t' || byte == b'\n' => to.write_all(&[byte]),
            control @ (0..32 | 127) => to.write_all(&[b'^', control ^ 64]),
            plain => to.write_all(&[plain]),
        }?;
    }
    to.flush()
}

/// Tests match these messages, so they have Python's form.
pub fn describe_as_python(error: &io::Error, path: impl AsRef<Path>) -> String {
    format!("[Errno {}] {}: '{}'", error.raw_os_error().unwrap_or(0), describe_io_error(error), path.as_ref().display())
}

/// The flags and operands of `mkdir` or `rm`.
fn split_path_command(args: &[OsString]) -> Result<(String, Vec<&OsString>), Misuse> {
    match split_flags(args, if args[0] == "rm" { "frR" } else { "p" })? {
        (_, operands) if operands.is_empty() => {
            Err(format!("Error: '{}' is missing an operand", args[0].display()).into())
        }
        parts => Ok(parts),
    }
}

/// A misused `mkdir` or `rm` ends the script, whatever `not` is in front of it.
pub fn check_usage(args: &[OsString]) -> Result<(), Misuse> {
    if args[0] == "mkdir" || args[0] == "rm" { split_path_command(args).map(drop) } else { Ok(()) }
}

/// Runs `action` on each operand, with the flags that were given.
fn for_each_path(call: &mut Invocation, action: fn(&Path, &str) -> io::Result<()>) -> u8 {
    let name = call.args[0].to_string_lossy().into_owned();
    let (flags, operands) = split_path_command(call.args).expect("`check_usage` has passed");
    let mut status = 0;
    for operand in operands {
        let path = call.resolve(operand);
        status |= match action(&path, &flags) {
            Ok(()) => 0,
            Err(error) if error.kind() == io::ErrorKind::IsADirectory => {
                fail(call, format_args!("Error: {} is a directory", path.display()))
            }
            Err(error) => {
                fail(call, format_args!("Error: '{name}' command failed, {}", describe_as_python(&error, &path)))
            }
        };
    }
    status
}

fn mkdir(call: &mut Invocation) -> u8 {
    for_each_path(call, |path, flags| match fs::DirBuilder::new().recursive(!flags.is_empty()).create(path) {
        // Unlike the program, LLVM's built-in accepts this without `-p` too.
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists && path.is_dir() => Ok(()),
        created => created,
    })
}

fn rm(call: &mut Invocation) -> u8 {
    for_each_path(call, |path, flags| match fs::symlink_metadata(path) {
        Err(_) if flags.contains('f') => Ok(()),
        Ok(metadata) if metadata.is_dir() && flags.contains(['r', 'R']) => fs::remove_dir_all(path),
        Ok(metadata) if metadata.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        _ => fs::remove_file(path),
    })
}
