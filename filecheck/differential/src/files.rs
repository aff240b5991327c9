//! Random check files with every directive, variable and flag, many of them malformed.

use std::io;

use fastrand::Rng;

use crate::judge::{Answer, Judge};
use crate::{pick, several};

const FLAGS: &str = "-v|-vv|-vv|--dump-input=never|--dump-input=always|--dump-input-context=0|\
    --dump-input-context=1|--dump-input-filter=annotation|--dump-input-filter=annotation-full|--match-full-lines|\
    --strict-whitespace|--ignore-case|--enable-var-scope|--allow-deprecated-dag-overlap|--allow-empty|\
    --implicit-check-not=c|--implicit-check-not={{[0-9]b}}|--check-prefixes=CHECK,B|--allow-unused-prefixes|\
    --comment-prefixes=B|-DX=a|-DY=1|-D$G=b|-D#N=1|-D#%x,$K=10|-D#M=N+1";

pub fn compare(judge: &mut Judge, random: &mut Rng, cases: usize) -> io::Result<()> {
    for _ in 0..cases {
        let mut flags: Vec<_> = (0..random.u8(..6)).map(|_| pick(random, FLAGS)).collect();
        flags.extend(random.bool().then(|| ["-DX=a".into(), "-D#N=2".into()]).into_iter().flatten());
        let checks = match random.u8(..4) {
            0 => several(random, 3, 12, |random| {
                format!("CHECK-DAG: {}\n", pick(random, "a|a|b|{{.}}|ab|{{a.}}|{{.?b}}|{{a.?.?}}|{{a*}}|[[X]][[X:.]]"))
            }),
            _ => format!("CHECK: {}\n{}", pattern(random), several(random, 0, 5, directive)),
        };
        let word =
            |random: &mut Rng| pick(random, "a|a|a|b|b|ab|c|A|1|2|3|-1|0x1f|010| | |\t|\n|\n|\n|\n|\n\n|\r\n|\r|é");
        judge.compare(&judge.call(&checks, &several(random, 0, 40, word), &flags)?, known_difference)?;
    }
    Ok(())
}

fn known_difference(ours: &Answer, llvm: &Answer) -> Option<&'static str> {
    let adds_to_report = ours.code == llvm.code && ours.report.starts_with(&llvm.report);
    (adds_to_report && String::from_utf8_lossy(&ours.report).contains("add a line break")).then_some("an added note")
}

fn directive(random: &mut Rng) -> String {
    let prefix = pick(random, "CHECK|CHECK|CHECK|CHECK|CHECK|// CHECK|\tCHECK|B|COM: CHECK|xCHECK");
    let suffix = match random.u8(..30) {
        0 => pick(random, "_NEXT|-NOT-DAG|-COUNT-0|-COUNT-x|-COUNT-2x|-NXT|{LITERAL,}|{ LITERAL }|-COUNT--1|-COUNT-"),
        _ => {
            pick(random, "||-NEXT|-NEXT|-SAME|-NOT|-NOT|-DAG|-DAG|-DAG|-LABEL|-EMPTY|-COUNT-2|{LITERAL}|-DAG{LITERAL}")
        }
    };
    let pattern = match &*suffix {
        "-EMPTY" => String::new(),
        "-LABEL" if random.u8(..8) > 0 => pick(random, "a|b|{{[0-9]}}"),
        _ => pattern(random),
    };
    let line_break = if random.u8(..20) > 0 { "\n".into() } else { pick(random, "|\r\n|\r| \n") };
    format!("{prefix}{suffix}:{}{pattern}{line_break}", pick(random, "| | |\t"))
}

fn pattern(random: &mut Rng) -> String {
    several(random, 1, 2, |random| match random.u8(..40) {
        0 => several(random, 1, 5, |random| pick(random, r"[[|]]|]]|[|]|{{|}}|X|:|#|@LINE|+|1| |$|@|\|(|)")),
        1 => format!("[[#{}]]", several(random, 1, 6, |it| pick(it, "%|x|.|2|#|,|N|:|=|==|(|)|add|+|-| |0x|08|@L"))),
        2..7 => {
            let format = pick(random, "|||||%d,|%x,|%X,|%#x,|%.2d,|%.3,| %u , ");
            let value = if random.bool() { expression(random, 2) } else { String::new() };
            format!("[[#{format}{}{value}]]", pick(random, "||N:|M:|$K:"))
        }
        7..14 => pick(random, "[[X]]|[[X]]|[[X:.]]|[[X:[ab]+]]|[[Y:.*]]|[[Y]]|[[$G:.]]|[[$G]]|[[@LINE]]|[[@LINE-1]]"),
        14..20 => pick(random, "{{.*}}|{{.}}|{{^}}|{{$}}|{{a¦b}}|{{[[:space:]]+}}"),
        _ => pick(random, "a|a|a|b|b|c|1|a b"),
    })
}

fn expression(random: &mut Rng, depth: u8) -> String {
    match if depth > 0 { random.u8(..8) } else { 7 } {
        0 | 1 => {
            format!("{}{}{}", expression(random, depth - 1), pick(random, "+|-| + "), expression(random, depth - 1))
        }
        2 => {
            let function = pick(random, "add|sub|mul|div|min|max");
            format!("{function}({}, {})", expression(random, depth - 1), expression(random, depth - 1))
        }
        3 => format!("({})", expression(random, depth - 1)),
        _ => pick(random, "N|N|N|M|$K|@LINE|0|1|2|-1|0x1f|010|0b11|18446744073709551616|-9223372036854775808"),
    }
}
