//! Runs the shell examples of the README and of `docs/`, each page in its own copy of `docs/examples`.
//!
//! The words after a code block's opening fence say what to do with it:
//!
//! | Fence | Meaning |
//! |---|---|
//! | `sh` | A script that must succeed |
//! | `console` | Commands after `$ `. Each must print the lines below it, where `...` stands for any; or if there are none, succeed |
//! | `console FILE.svg` | The same, and that picture shows the output in colour. `REDRAW=1` draws it again |
//! | `sh skip` | Needs what a test cannot have, such as another project or the network |
//! | `LANGUAGE FILE` | The content of a file, for the examples that follow |

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

struct Block<'a> {
    line: usize,
    language: &'a str,
    argument: Option<&'a str>,
    text: String,
}

fn blocks(page: &str) -> Vec<Block<'_>> {
    let (mut lines, mut found) = (page.lines().zip(1..), Vec::new());
    while let Some((fence, line)) = lines.find_map(|(text, line)| Some((text.strip_prefix("```")?, line))) {
        let (language, argument) = fence.split_once(' ').map_or((fence, None), |(first, rest)| (first, Some(rest)));
        let text = lines.by_ref().take_while(|(text, _)| *text != "```").flat_map(|(text, _)| [text, "\n"]).collect();
        found.push(Block { line, language, argument, text });
    }
    found
}

/// Whether `script` succeeds in `folder`, and all that it prints.
fn run(script: &str, folder: &Path, colored: bool) -> (bool, String) {
    let programs = Path::new(env!("CARGO_BIN_EXE_lit")).parent().unwrap();
    let path = format!("{}:{}/aliases:{}", programs.display(), folder.display(), std::env::var("PATH").unwrap());
    let done = Command::new("bash")
        .args(["-eo", "pipefail", "-c", &format!("exec 2>&1\n{script}")])
        .current_dir(folder)
        .env_clear()
        .env("PATH", path)
        .envs(colored.then_some(("CLICOLOR_FORCE", "1")))
        .output()
        .unwrap();
    let folder = folder.canonicalize().unwrap();
    (done.status.success(), String::from_utf8_lossy(&done.stdout).replace(folder.to_str().unwrap(), "/demo"))
}

/// For each line of `shown`, its index in `printed`, or `None` for a `...`. `None` as a whole if they do not agree.
fn line_up(shown: &[&str], printed: &[&str], from: usize) -> Option<Vec<Option<usize>>> {
    let (first, rest) = match shown.split_first() {
        Some((&"...", rest)) => (None, (from..=printed.len()).find_map(|next| line_up(rest, printed, next))?),
        Some((line, rest)) if printed.get(from)?.trim_end() == *line => (Some(from), line_up(rest, printed, from + 1)?),
        Some(_) => return None,
        None => return printed[from..].iter().all(|line| line.is_empty()).then(Vec::new),
    };
    Some([vec![first], rest].concat())
}

/// Runs the commands of a `console` block, and gives the session as it would look on a terminal.
fn replay(session: &str, folder: &Path, colored: bool) -> Result<String, String> {
    let mut screen = String::new();
    for exchange in format!("\n{session}").split("\n$ ").skip(1) {
        let lines: Vec<&str> = exchange.trim_end().lines().collect();
        let (command, shown) = lines.split_at(1 + lines.iter().take_while(|line| line.ends_with('\\')).count());
        let command = command.join("\n");
        let (succeeded, mut output) = run(&command, folder, false);
        let kept = match shown {
            [] => succeeded.then(Vec::new),
            _ => line_up(shown, &Vec::from_iter(output.lines()), 0),
        };
        let kept = kept.ok_or(format!("`{command}` printed:\n{output}"))?;
        if colored {
            output = run(&command, folder, true).1;
        }
        screen += &format!("\x1b[1m$ {command}\x1b[0m\n");
        screen
            .extend(kept.iter().flat_map(|index| [index.and_then(|it| output.lines().nth(it)).unwrap_or("..."), "\n"]));
    }
    Ok(screen)
}

fn check_picture(screen: &str, file: &Path) -> Result<(), String> {
    let picture = anstyle_svg::Term::new().palette(anstyle_svg::WIN10_CONSOLE).render_svg(screen.trim_end());
    if std::env::var_os("REDRAW").is_some() {
        fs::write(file, &picture).unwrap();
    }
    let is_current = fs::read_to_string(file).is_ok_and(|stored| stored == picture);
    is_current.then_some(()).ok_or(format!("{} is out of date; run this test with REDRAW=1", file.display()))
}

fn check(block: &Block, page: &Path, folder: &Path) -> Result<(), String> {
    match (block.language, block.argument) {
        ("sh", None) => match run(&block.text, folder, false) {
            (true, _) => Ok(()),
            (false, output) => Err(output),
        },
        ("console", None) => replay(&block.text, folder, false).map(drop),
        ("console", Some(picture)) => check_picture(&replay(&block.text, folder, true)?, &page.with_file_name(picture)),
        (_, None | Some("skip")) => Ok(()),
        (_, Some(name)) => {
            fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
            fs::write(folder.join(name), &block.text).map_err(|error| error.to_string())
        }
    }
}

fn pages() -> Vec<PathBuf> {
    let docs = walkdir::WalkDir::new(Path::new(ROOT).join("docs")).into_iter().map(|entry| entry.unwrap().into_path());
    docs.chain([Path::new(ROOT).join("README.md")]).filter(|path| path.extension() == Some("md".as_ref())).collect()
}

#[test]
fn the_examples_work() {
    let mut faults = String::new();
    for page in pages() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().join("demo");
        fs::create_dir(&folder).unwrap();
        let (is_ready, output) = run(&format!("cp -r '{ROOT}/docs/examples/.' . && sh prepare.sh"), &folder, false);
        assert!(is_ready, "{output}");
        for block in blocks(&fs::read_to_string(&page).unwrap()) {
            if let Err(fault) = check(&block, &page, &folder) {
                faults += &format!("{}:{}: {fault}\n", page.display(), block.line);
            }
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn the_links_lead_somewhere() {
    let anchor = |heading: &str| {
        heading.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
    };
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose = text.split('`').step_by(2).collect::<String>();
        for link in prose.split("](").skip(1).filter_map(|rest| rest.split(')').next()).filter(|it| !it.contains(':')) {
            let (file, section) = link.split_once('#').unwrap_or((link, ""));
            let target = fs::read_to_string(if file.is_empty() { page.clone() } else { page.with_file_name(file) });
            let has_section = |text: String| {
                let mut headings = text.lines().filter_map(|line| Some(line.strip_prefix('#')?.split_once(' ')?.1));
                section.is_empty() || headings.any(|heading| anchor(heading) == section)
            };
            assert!(target.is_ok_and(has_section), "{}: the link to {link} leads nowhere", page.display());
        }
    }
}

#[test]
fn a_wrong_example_is_noticed() {
    let folder = tempfile::tempdir().unwrap();
    let agrees = |session| replay(session, folder.path(), false).is_ok();
    assert!(agrees("$ seq 4\n1\n...\n4\n"));
    assert!(!agrees("$ seq 4\n1\n...\n3\n"));
    assert!(!agrees("$ seq 2\n2\n"));
    assert!(!agrees("$ false\n"));
}
