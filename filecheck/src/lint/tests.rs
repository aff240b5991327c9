use super::{Rule, check_file};
use crate::Options;

/// The findings in `text`, under the prefixes `CHECK` and `AVX`.
fn findings(text: &str) -> Vec<(usize, Rule, String)> {
    let runs = [Options::default(), Options { check_prefixes: vec!["AVX".into()], ..Options::default() }];
    check_file(text.as_bytes(), &runs).into_iter().map(|it| (it.line, it.rule, it.message)).collect()
}

#[track_caller]
fn assert_finds(text: &str, line: usize, rule: Rule, words: &str) {
    match &findings(text)[..] {
        [found] if (found.0, found.1) == (line, rule) && found.2.contains(words) => {}
        other => panic!("{text:?} gives {other:?}"),
    }
}

#[test]
fn misspellings_get_their_correction() {
    let corrections = [
        ("CHEKC", "CHECK"),
        ("CHECk", "CHECK"),
        ("CHCK-SAME", "CHECK-SAME"),
        ("CHECK-LABLE", "CHECK-LABEL"),
        ("CHECKNEXT", "CHECK-NEXT"),
        ("CHECK_NEXT", "CHECK-NEXT"),
        ("check-next", "CHECK-NEXT"),
        ("CHECK-COUNT3", "CHECK-COUNT-3"),
        ("CHECK-DAG-SAME", "CHECK-DAG"),
        ("CHECK-LITERAL", "CHECK{LITERAL}"),
        ("AVX-NXT", "AVX-NEXT"),
    ];
    for (written, meant) in corrections {
        assert_finds(&format!("// {written}: ret\n"), 1, Rule::MisspelledDirective, &format!("mean `{meant}:`"));
    }
    assert_finds("// CHECK{LITERAL}-NEXT: ret\n", 1, Rule::MisspelledDirective, "must come last");
}

#[test]
fn colons_are_missed() {
    for line in [
        "// CHECK %0 = add",
        "; AVX-NEXT retq",
        "# CHECK-EMPTY",
        "// AVX : ret",
        "// CHECK; ret\r",
        "CHECK-NEXT c",
        "  CHECK x1",
    ] {
        assert_finds(line, 1, Rule::MissingColon, "colon");
    }
}

#[test]
fn a_prefix_that_nothing_enables_is_reported_once() {
    assert_finds("; AVX: a\n; SSE: a\n; SSE-NEXT: b\n", 2, Rule::UnusedPrefix, "`SSE`");
    assert_finds("; CHECK-FAST: a\n", 1, Rule::UnusedPrefix, "`CHECK-FAST`");
    let without_runs = check_file(b"a\n  // CHECK: a\n// CHECK: b\n", &[]);
    assert_eq!(
        without_runs.iter().map(|it| (it.line, it.column, it.rule)).collect::<Vec<_>>(),
        [(2, 6, Rule::NoFileCheck)]
    );
}

#[test]
fn perl_escapes_get_their_posix_form() {
    assert_finds(r"// CHECK: x{{\d+}}", 1, Rule::PerlEscape, "[0-9]");
    assert_finds(r"// CHECK: [[NAME:\w+]]", 1, Rule::PerlEscape, "[[:alnum:]_]");
}

#[test]
fn a_second_capture_of_an_operand_was_meant_as_a_use() {
    assert_finds("// CHECK: %[[S:.*]] = add\n// CHECK: return %[[S:.*]]\n", 2, Rule::CaptureMeantAsUse, "`[[S]]`");
}

#[test]
fn sound_files_are_left_alone() {
    let sound = [
        "// CHECK that nothing is folded here\n// Check: the order\n// AVX has no such op\n// NOTE: a\n",
        "// TODO-CHECK-NEXT: later\n// COM: CHECK-NXET: a\n",
        "// RUN-DISABLED: FileCheck --check-prefixes=A,SSE\n// SSE-NEXT: a\n",
        "// CHECK: \\d {{\\\\d}}\n// CHECK{LITERAL}: {{\\d}}\n",
        "// CHECK: %[[S:.*]] = add\n// CHECK: %[[S:.*]] = mul\n// CHECK: ^bb1(%[[S:.*]]: i32)\n",
        "// CHECK: %[[S:.*]] = add\n// AVX: ret %[[S:.*]]\n// CHECK-LABEL: g\n// CHECK: ret %[[S:.*]]\n",
        "// NOLINT CHECK: {{\\d}}\n// NOLINTNEXTLINE\n// CHECK-NXET: a\n// CHECK a.b NOLINT\n",
    ];
    for text in sound {
        assert_eq!(findings(text), [], "{text}");
    }
}

#[test]
fn obvious_cures_come_with_their_findings() {
    let cures = [
        ("// CHECK-NXET: a", "// CHECK-NEXT: a"),
        ("CHECK-NEXT c", "CHECK-NEXT: c"),
        ("// CHECK ; a", "// CHECK: a"),
        ("// CHECK{LITERAL}-NEXT: a", "// CHECK-NEXT{LITERAL}: a"),
        (r"// CHECK: {{\d+\.[\w.]}}", r"// CHECK: {{[0-9]+\.[[:alnum:]_.]}}"),
        ("// CHECK: %[[S:.*]] = a\n// CHECK: ret %[[S:.*]]", "// CHECK: %[[S:.*]] = a\n// CHECK: ret %[[S]]"),
    ];
    for (text, cured) in cures {
        let fix = check_file(text.as_bytes(), &[Options::default()]).remove(0).fix.unwrap();
        assert_eq!([&text[..fix.start], &fix.text, &text[fix.end..]].concat(), cured);
    }
}

#[test]
fn perl_escapes_are_right_for_a_reader_that_knows_them() {
    let (text, python) = (br"CHECK: v{{\d+}}", Options { perl_escapes: true, ..Options::default() });
    assert_eq!(check_file(text, std::slice::from_ref(&python)), []);
    assert_eq!(check_file(text, &[python.clone(), Options::default()]).len(), 1);
    assert!(crate::CheckFile::parse("", text, python).unwrap().check(b"v12").is_ok());
}
