//! The internal shell's `diff`.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::io;
use std::ops::Range;
use std::path::Path;

use relit_diff::{Diff, Hunk, Line, Row, Style};
use relit_support::Invocation;

use super::Misuse;
use super::builtins::{describe_as_python, fail, names_standard_input};
use crate::pattern::Pattern;

#[derive(Default)]
pub struct DiffArgs {
    pub operands: Vec<OsString>,
    unified: bool,
    context: Option<usize>,
    ignore_all_space: bool,
    ignore_space_change: bool,
    ignored_lines: Option<Pattern>,
    strip_trailing_cr: bool,
    recursive: bool,
}

impl DiffArgs {
    /// `args` starts with the program's name.
    pub fn parse(args: &[OsString]) -> Result<DiffArgs, Misuse> {
        let mut parsed = DiffArgs::default();
        let mut rest = args[1..].iter();
        while let Some(arg) = rest.next() {
            match arg.to_str().and_then(|arg| arg.strip_prefix('-')).filter(|flags| !flags.is_empty()) {
                None => parsed.operands.push(arg.clone()),
                Some("-") => parsed.operands.extend(rest.by_ref().cloned()),
                Some("-strip-trailing-cr") => parsed.strip_trailing_cr = true,
                Some(flags) => parsed.add_flags(flags, &mut rest)?,
            }
        }
        if parsed.operands.len() == 2 { Ok(parsed) } else { Err("Error: missing or extra operand".into()) }
    }

    fn add_flags<'a>(&mut self, flags: &str, rest: &mut impl Iterator<Item = &'a OsString>) -> Result<(), Misuse> {
        for (at, flag) in flags.char_indices() {
            match flag {
                'u' => self.unified = true,
                'w' => self.ignore_all_space = true,
                'b' => self.ignore_space_change = true,
                'r' => self.recursive = true,
                'U' | 'I' => {
                    let value = Some(flags[at + 1..].into())
                        .filter(|_| at + 1 < flags.len())
                        .or_else(|| Some(rest.next()?.to_string_lossy()));
                    let value = value.ok_or(format!("Unsupported: 'diff': option -{flag} requires argument"))?;
                    if flag == 'I' {
                        self.ignored_lines =
                            Some(Pattern::new(&format!("^(?:{value})")).map_err(|error| error.to_string())?);
                    } else {
                        self.unified = true;
                        self.context =
                            Some(value.parse().map_err(|_| format!("Error: invalid '-U' argument: {value}"))?);
                    }
                    break;
                }
                _ => {
                    return Err(format!(
                        "Unsupported: 'diff': option -{} not recognized",
                        if at == 0 && flag == '-' { flags } else { &flags[at..at + flag.len_utf8()] }
                    )
                    .into());
                }
            }
        }
        Ok(())
    }

    /// `bytes` as text, without the differences that the flags wave through.
    fn normalize(&self, bytes: &[u8]) -> String {
        // Each stray byte gets a private character of its own, so that binary files which differ never look alike.
        let stray = |&byte: &u8| char::from_u32(0x10ff00 + u32::from(byte)).unwrap_or_default();
        let text: String = bytes
            .utf8_chunks()
            .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(stray)))
            .collect();
        let mut normal = String::new();
        for line in text.split_inclusive('\n') {
            let (mut body, mut end) = line.strip_suffix('\n').map_or((line, ""), |body| (body, "\n"));
            if self.ignored_lines.as_ref().is_some_and(|regex| regex.is_match(line).unwrap_or(false)) {
                continue;
            }
            if self.strip_trailing_cr && !end.is_empty() {
                body = body.strip_suffix('\r').unwrap_or(body);
            }
            if self.ignore_all_space || self.ignore_space_change {
                normal +=
                    &body.split_whitespace().collect::<Vec<_>>().join(if self.ignore_all_space { "" } else { " " });
                (body, end) = ("", "\n");
            }
            normal.extend([body, end]);
        }
        normal
    }
}

pub fn run(call: &mut Invocation) -> u8 {
    let args = match DiffArgs::parse(call.args) {
        Ok(args) => args,
        Err(Misuse(message)) => return fail(call, format_args!("{message}")),
    };
    let mut report = String::new();
    let [old, new] = [0, 1].map(|index| Path::new(&args.operands[index]));
    let compared = compare(call, &args, old, new, &mut report);
    let _ = call.stdout.write_all(report.as_bytes());
    match compared {
        Ok(()) => u8::from(!report.is_empty()),
        Err(message) => fail(call, format_args!("Error: 'diff' command failed, {message}")),
    }
}

fn compare(call: &mut Invocation, args: &DiffArgs, old: &Path, new: &Path, report: &mut String) -> Result<(), String> {
    let kind = |path: &Path| if call.resolve(path).is_dir() { "directory" } else { "regular file" };
    match (args.recursive, kind(old), kind(new)) {
        (true, "directory", "directory") => return compare_folders(call, args, old, new, report),
        (true, old_kind, new_kind) if old_kind != new_kind => {
            *report +=
                &format!("File {} is a {old_kind} while file {} is a {new_kind}\n", old.display(), new.display());
            return Ok(());
        }
        _ => {}
    }
    let mut read = |path: &Path| {
        let source = if names_standard_input(call, path) { Path::new("-") } else { path };
        call.read_input(source).map_err(|error| describe_as_python(&error, call.resolve(path)))
    };
    let (old_bytes, new_bytes) = (read(old)?, read(new)?);
    if old_bytes == new_bytes {
        return Ok(());
    }
    let (old_text, new_text) = (args.normalize(&old_bytes), args.normalize(&new_bytes));
    if old_text == new_text {
        return Ok(());
    }
    let hunks = Diff::new(&old_text, &new_text).hunks(args.context.unwrap_or(3));
    let [old, new] = [old, new].map(|path| if path == Path::new("-") { path.to_owned() } else { call.resolve(path) });
    if args.unified {
        *report += &format!("--- {}\n+++ {}\n", old.display(), new.display());
        hunks.iter().for_each(|hunk| write_unified_hunk(hunk, report));
    } else {
        *report += &format!("*** {}\n--- {}\n", old.display(), new.display());
        hunks.iter().for_each(|hunk| write_context_hunk(hunk, report));
    }
    Ok(())
}

fn compare_folders(
    call: &mut Invocation,
    args: &DiffArgs,
    old: &Path,
    new: &Path,
    report: &mut String,
) -> Result<(), String> {
    let names = |folder: &Path| {
        let listed = call
            .resolve(folder)
            .read_dir()
            .and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect::<io::Result<BTreeSet<_>>>());
        listed.map_err(|error| describe_as_python(&error, folder))
    };
    let (old_names, new_names) = (names(old)?, names(new)?);
    for name in old_names.union(&new_names) {
        match (old_names.contains(name), new_names.contains(name)) {
            (true, true) => compare(call, args, &old.join(name), &new.join(name), report)?,
            (in_old, _) => {
                *report +=
                    &format!("Only in {}: {}\n", call.resolve(if in_old { old } else { new }).display(), name.display())
            }
        }
    }
    Ok(())
}

fn write_unified_hunk(hunk: &Hunk, out: &mut String) {
    let mut text = String::new();
    relit_diff::write_terminal(std::slice::from_ref(hunk), Style::Plain, &mut text);
    let (header, rows) = text.split_once('\n').unwrap_or_default();
    // `diff` leaves out a length of one, and tests match its headers.
    out.extend([&header.replace(",1 ", " "), "\n", rows]);
}

/// A hunk in the form of `diff -c`.
fn write_context_hunk<'a>(hunk: &'a Hunk<'a>, out: &mut String) {
    let span = |lines: &Range<usize>| {
        if lines.len() > 1 { format!("{},{}", lines.start + 1, lines.end) } else { lines.end.to_string() }
    };
    let mut write_side = |heading: String, lone_mark: &str, side: fn(&'a Row<'a>) -> &'a Option<Line<'a>>| {
        *out += &heading;
        if !hunk.rows.iter().any(|row| row.changed && side(row).is_some()) {
            return;
        }
        for rows in hunk.rows.chunk_by(|a, b| a.changed == b.changed) {
            let is_replacement = rows.iter().any(|row| row.old.is_some()) && rows.iter().any(|row| row.new.is_some());
            let mark = if !rows[0].changed {
                "  "
            } else if is_replacement {
                "! "
            } else {
                lone_mark
            };
            rows.iter().filter_map(|row| side(row).as_ref()).for_each(|line| out.extend([mark, line.text, "\n"]));
        }
    };
    write_side(format!("***************\n*** {} ****\n", span(&hunk.old)), "- ", |row| &row.old);
    write_side(format!("--- {} ----\n", span(&hunk.new)), "+ ", |row| &row.new);
}
