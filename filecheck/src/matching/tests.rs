use proptest::prelude::*;
use proptest::sample::select;

use crate::{CheckFile, Detail, Kind, OffsetMap, Options, Outcome, Run, RunOptions, Verdict, seeded_cases};

fn run(checks: &str, input: &str, detail: Detail, keep_going: bool) -> Run {
    let checks = CheckFile::parse("checks", checks, Options::default()).unwrap();
    checks.run(&checks.input("input", input), RunOptions { detail, keep_going })
}

fn joined(parts: &'static [&str], count: std::ops::Range<usize>) -> impl Strategy<Value = String> {
    prop::collection::vec(select(parts), count).prop_map(|parts| parts.concat())
}

const DAGS: &[&str] = &["CHECK-DAG: a\n", "CHECK-DAG: b\n", "CHECK-DAG: {{a.?.?}}\n", "CHECK-DAG: {{.b}}\n"];
const DIRECTIVES: &[&str] = &[
    "CHECK: [[X:.]] a\n",
    "CHECK-NEXT: [[X]] b\n",
    "CHECK-SAME: b\n",
    "CHECK-NOT: a a\n",
    "CHECK-DAG: a\n",
    "CHECK-LABEL: f\n",
    "CHECK-EMPTY:\n",
    "CHECK-COUNT-2: b\n",
];

proptest! {
    #![proptest_config(seeded_cases(1500))]

    /// A run that reports discarded matches takes no shortcuts.
    #[test]
    fn dag_shortcuts_change_no_match(checks in joined(DAGS, 3..12), input in joined(&["a", "a", "b", "c"], 10..40)) {
        let outcomes = |detail| {
            let events = run(&checks, &input, detail, false).events.into_iter().filter(|it| it.directive.kind == Kind::Dag);
            let kept = events.filter(|event| !matches!(event.outcome, Outcome::Discarded { .. }));
            kept.map(|event| (event.searched, event.outcome)).collect::<Vec<_>>()
        };
        prop_assert_eq!(outcomes(Detail::Matches), outcomes(Detail::Everything));
    }

    #[test]
    fn keeping_going_changes_no_verdict(checks in joined(DIRECTIVES, 1..7), input in joined(&["a ", "b ", "f ", "\n"], 0..20)) {
        let checks = format!("CHECK: {{{{^}}}}\n{checks}");
        let first_failure = |keep_going| {
            let run = run(&checks, &input, Detail::Failures, keep_going);
            run.failures().next().map(|event| (event.directive.line(), event.outcome.clone()))
        };
        prop_assert_eq!(first_failure(true), first_failure(false));
    }
}

const LOOSE_DIRECTIVES: &[&str] = &[
    "CHECK: [[X:.]]\n",
    "CHECK: [[X]]\n",
    "CHECK: a\n",
    "CHECK-NEXT: {{[ab]}}\n",
    "CHECK-NOT: c\n",
    "CHECK-DAG: b\n",
    "CHECK-LABEL: f\n",
    "CHECK-LABEL: {{f.*}}\n",
    "CHECK: {{a[[:space:]]*b?}}\n",
    "CHECK-EMPTY:\n",
    "CHECK-COUNT-2: b\n",
];
const LINES: &[&str] = &["a\n", "b\n", "ab\n", "f\n", "fa\n", "\n", "ba\n"];

proptest! {
    #![proptest_config(seeded_cases(3000))]

    #[test]
    fn a_replay_gives_the_verdict_of_a_whole_run(
        checks in joined(LOOSE_DIRECTIVES, 0..5),
        input in joined(LINES, 4..14),
        enable_var_scope: bool,
        forbids: bool,
    ) {
        let implicit_check_not = Vec::from_iter(forbids.then(|| b"cc".to_vec()));
        let options = Options { enable_var_scope, implicit_check_not, ..Options::default() };
        let checks = CheckFile::parse("checks", format!("CHECK: [[X:.]]\n{checks}"), options).unwrap();
        let source = checks.input("input", input.as_str());
        let replay = checks.replay(&source);
        prop_assert_eq!(replay.is_some(), checks.check(input.as_bytes()).is_ok());
        let Some(mut replay) = replay else { return Ok(()) };
        let ends: Vec<usize> = input.match_indices('\n').map(|(at, _)| at + 1).collect();
        let lines = [0].iter().chain(&ends).zip(&ends).map(|(&start, &end)| start..end);
        for line in lines.clone().chain(lines.take(1)) {
            for replacement in ["", "\n", "a\n", "b\nb\n", "f\n", "cc\n", "bbbbbbbbf\na\n"] {
                let edited = [&input[..line.start], replacement, &input[line.end..]].concat();
                let passes = replay.judge(line.clone(), replacement.as_bytes()) != Verdict::Rejected;
                prop_assert_eq!(passes, checks.check(edited.as_bytes()).is_ok(), "{:?}", edited);
            }
        }
    }
}

#[test]
fn a_failure_leads_back_to_both_original_texts() {
    let checks_text = "//  CHECK:   one\r\n//  CHECK-NEXT:  add  1,  2 \r\n//  CHECK-NEXT:  three\r\n";
    let input_text = "\t\tone\r\n\t\tadd  1,  3\r\n\t\tthree\r\n";
    let run = run(checks_text, input_text, Detail::Failures, true);
    let [failure] = &run.events[..] else { panic!("{run:?}") };
    let original = |text: &'static str, range| &text[OffsetMap::new(text.as_bytes(), false).range(range)];
    assert_eq!(original(checks_text, failure.directive.range()), "CHECK-NEXT:  add  1,  2");
    assert_eq!(original(input_text, failure.searched.clone()), "\r\n\t\tadd  1,  3\r\n\t\tthree\r\n");
    assert_eq!(original(input_text, failure.nearest.clone().unwrap()), "\t\tadd  1,  3");
}

#[test]
fn the_library_refuses_what_the_program_does() {
    assert!(crate::check("CHECK-NOT: a", "").unwrap_err().to_string().contains("is empty"));
    assert!(crate::check("no directive", "a").unwrap_err().to_string().contains("no check strings found"));
    assert!(crate::check("CHECK: b", "a").unwrap_err().to_string().contains("expected string not found"));
}
