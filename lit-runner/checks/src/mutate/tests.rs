use relit_filecheck::{CheckFile, Options};

use super::mutants::mutants;
use super::{Change, Score, score};
use crate::language::Language;

const OUTPUT: &str = "define i1 @f(i32 %a, i32 %b) {\n  %c = icmp slt i32 %a, %b\n  ret i1 %c\n}\n";

fn scored(checks: &str, input: Option<&str>) -> Score {
    score(&[CheckFile::parse("", checks, Options::default()).unwrap()], OUTPUT.as_bytes(), input, 0).unwrap()
}

#[test]
fn every_kind_of_damage_is_done() {
    let lines = ["br label %top", "%c = icmp slt i32 %a, %b", "switch i8 7, label %out"];
    let all = (1..3).flat_map(|index| mutants(Language::LlvmIr, &lines, index, 0));
    let all: Vec<_> = all.map(|mutant| (mutant.change, mutant.text)).collect();
    let expected = [
        (Change::Opcode, "%c = other slt i32 %a, %b\n"),
        (Change::Predicate, "%c = icmp sle i32 %a, %b\n"),
        (Change::Type, "%c = icmp slt i64 %a, %b\n"),
        (Change::Operand, "%c = icmp slt i32 %other, %b\n"),
        (Change::Swap, "%c = icmp slt i32 %b, %a\n"),
        (Change::Constant, "switch i8 8, label %out\n"),
        (Change::Target, "switch i8 7, label %top\n"),
        (Change::Lost, ""),
        (Change::Doubled, "switch i8 7, label %out\nswitch i8 7, label %out\n"),
    ];
    for (change, text) in expected {
        assert!(all.contains(&(change, text.into())), "{text} is not in {all:?}");
    }
}

#[test]
fn exact_checks_catch_everything() {
    let checks = "CHECK-LABEL: define i1 @f(i32 %a, i32 %b)\nCHECK-NEXT: [[C:%.*]] = icmp slt i32 %a, %b\n\
                  CHECK-NEXT: ret i1 [[C]]\nCHECK-NEXT: }";
    let [section] = &scored(checks, None).sections[..] else { panic!() };
    assert_eq!((section.caught, section.tried), (16, 16));
}

#[test]
fn a_gap_in_a_check_is_the_first_survivor() {
    let score = scored("CHECK-LABEL: @f\nCHECK: icmp {{.*}} i32", None);
    let survivor = &score.sections[0].survivors[0];
    assert_eq!((survivor.change, survivor.check_line, survivor.output_line), (Change::Predicate, Some(2), 2));
}

#[test]
fn the_input_counts_where_the_tool_changed_it() {
    let input = "; CHECK: icmp slt\ndefine i1 @f(i32 %a, i32 %b) {\n  %c = icmp sgt i32 %b, %a\n  ret i1 %c\n}\n";
    let loose = scored("CHECK-LABEL: @f\nCHECK: icmp", Some(input));
    assert!(loose.accepts_input && loose.sections[0].survivors[0].change == Change::NothingDone);
    assert!(!scored("CHECK: icmp slt", Some(input)).accepts_input);
    let same = scored("CHECK-LABEL: @f\nCHECK: icmp", Some(OUTPUT));
    assert!(same.accepts_input && same.sections[0].tried + 1 == loose.sections[0].tried);
}
