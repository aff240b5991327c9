//! Random small patterns on random small inputs. With `-vv`, a report shows each match and each capture.

use std::io;

use fastrand::Rng;
use relit_filecheck::{CheckFile, Options};

use crate::judge::{Answer, Finding, Judge};
use crate::{pick, several};

/// Starting LLVM's program costs more than a case does, so this many share a run, each under its own label.
const BATCH: usize = 20;

struct Case {
    directive: String,
    input: String,
}

pub fn compare(judge: &mut Judge, random: &mut Rng, cases: usize) -> io::Result<()> {
    for _ in 0..cases.div_ceil(BATCH) {
        let mut flags = vec!["-vv".to_owned(), "--dump-input=never".into(), "--allow-empty".into()];
        flags.extend((random.u8(..8) == 0).then(|| "--ignore-case".into()));
        let cases: Vec<_> = (0..BATCH).map(|_| case(random)).collect();
        let (batch, mut alone): (Vec<_>, Vec<_>) = cases.into_iter().partition(|case| {
            random.u8(..10) > 0 && CheckFile::parse("", &*case.directive, Options::default()).is_ok()
        });
        let labelled =
            |text: &dyn Fn(&Case, usize) -> String| batch.iter().zip(0..).map(|(it, n)| text(it, n)).collect();
        let checks: String = labelled(&|case, number| format!("{}CHECK-LABEL: <{number}>\n", case.directive));
        let input: String = labelled(&|case, number| format!("{}<{number}>", case.input));
        let call = judge.call(&checks, &input, &flags)?;
        if judge.llvm(&call)? == Some(judge.ours(&call)) {
            for case in &batch {
                let code = judge.ours(&judge.call(&case.directive, &case.input, &flags)?).code;
                judge.count(Finding::Agree(code));
            }
        } else {
            alone.extend(batch);
        }
        for case in alone {
            judge.compare(&judge.call(&case.directive, &case.input, &flags)?, |ours, llvm| {
                known_bug(&case.directive, ours, llvm)
            })?;
        }
    }
    Ok(())
}

/// The bug of LLVM's, among those that the manual lists, that `directive` can run into.
fn known_bug(directive: &str, ours: &Answer, llvm: &Answer) -> Option<&'static str> {
    let has_any = |parts: &[&str]| parts.iter().any(|part| directive.contains(part));
    let has_back_reference = has_any(&["[[V0]]", "[[V1]]", "[[V2]]"]);
    let has_anchor = directive.replace("[^", "").contains(['^', '$']);
    match () {
        () if String::from_utf8_lossy(&llvm.report).contains("more than 9 variables") => Some("nine groups"),
        () if has_any(&["[[:<:]]", "[[:>:]]"]) => Some("word boundaries"),
        () if has_back_reference && has_anchor => Some("an anchor with a back-reference"),
        () if has_anchor && directive.contains("){") => Some("a repeated anchor"),
        () if directive.contains('|') && match_start(ours)? < match_start(llvm)? => Some("a late start"),
        () => None,
    }
}

/// The line and column of the match.
fn match_start(answer: &Answer) -> Option<(usize, usize)> {
    let report = String::from_utf8_lossy(&answer.report);
    let position =
        report.lines().rev().find_map(|line| line.strip_suffix(": note: found here")?.strip_prefix("<stdin>:"))?;
    let (line, column) = position.split_once(':')?;
    line.parse().ok().zip(column.parse().ok())
}

fn case(random: &mut Rng) -> Case {
    let mut defined = Vec::new();
    let pattern = several(random, 1, 4, |random| match random.u8(..10) {
        0..2 => pick(random, "a|b|ab|c| a|-|."),
        2..5 => format!("{{{{{}}}}}", regex(random, 2)),
        5..7 if !defined.is_empty() => format!("[[{}]]", defined[random.usize(..defined.len())]),
        _ => {
            defined.push(format!("V{}", defined.len()));
            format!("[[V{}:{}]]", defined.len() - 1, regex(random, 2))
        }
    });
    let input = several(random, 0, 12, |random| pick(random, "a|a|a|a|b|b|b|ab|c|A| |-|\n"));
    Case { directive: format!("{}: {pattern}\n", pick(random, "CHECK|CHECK|CHECK|CHECK-NOT")), input }
}

fn regex(random: &mut Rng, depth: u8) -> String {
    let branch = |random: &mut Rng| several(random, 1, 2, |random| repeated_atom(random, depth));
    match random.u8(..8) {
        0 => format!("{}|{}", branch(random), branch(random)),
        1 if depth > 0 => format!("{}|{}|{}", branch(random), branch(random), branch(random)),
        _ => branch(random),
    }
}

fn repeated_atom(random: &mut Rng, depth: u8) -> String {
    let atom = match random.u8(..50) {
        0..10 if depth > 0 => format!("({})", regex(random, depth - 1)),
        10..13 => return pick(random, "^|$|[[:<:]]|[[:>:]]|()"),
        13 => several(random, 1, 4, |random| pick(random, r"[|]|^|-|a|c|\|(|)|{|1|,|}|*|¦|[:|:]|alpha|[.|.]|[=|=]")),
        _ => pick(random, r"a|a|a|b|b|ab|c|.|.|[ab]|[^a]|[a-c]|[^b ]|[[:space:]]|[[:upper:]]|\-|A"),
    };
    atom + &pick(random, "||||||||*|*|*|+|+|?|?|{2}()|{1,2}()|{0,2}()|{2,}()|{2,3}()")
}
