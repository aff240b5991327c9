//! Holds the fast paths to a matcher that is too simple to be wrong.

use std::collections::BTreeSet;
use std::ops::Range;

use proptest::prelude::*;
use proptest::sample::select;

use super::syntax::{Assertion, Node, Regex};
use super::{Haystack, Program, Searcher, TooComplex};
use crate::seeded_cases;

/// All positions at which `nodes` can end, from any of `starts`.
fn ends(nodes: &[Node], text: &[u8], starts: BTreeSet<usize>) -> BTreeSet<usize> {
    nodes.iter().fold(starts, |starts, node| {
        let step = |accepts: &dyn Fn(u8) -> bool| {
            starts.iter().filter(|&&at| text.get(at).is_some_and(|&byte| accepts(byte))).map(|at| at + 1).collect()
        };
        match node {
            Node::Byte(wanted) => step(&|byte| byte == *wanted),
            Node::Set(set) => step(&|byte| set.contains(byte)),
            Node::Assert(assertion) => {
                let neighbour = |at: usize| if *assertion == Assertion::LineStart { at.wrapping_sub(1) } else { at };
                starts.into_iter().filter(|&at| text.get(neighbour(at)).is_none_or(|&byte| byte == b'\n')).collect()
            }
            Node::Group(_, nodes) => ends(nodes, text, starts),
            Node::Alternatives(branches) => branches.iter().flat_map(|it| ends(it, text, starts.clone())).collect(),
            Node::Repeat { operand, min, max } => {
                let once = |from: &BTreeSet<usize>| Some(ends(std::slice::from_ref(operand), text, from.clone()));
                let rounds = std::iter::successors(Some(starts), once).take(*max as usize + 1);
                let mut reached = BTreeSet::new();
                for round in rounds.skip(*min as usize) {
                    if round.is_subset(&reached) {
                        break;
                    }
                    reached.extend(round);
                }
                reached
            }
            Node::BackReference(_) => unreachable!("no strategy makes one"),
        }
    })
}

fn parse(regex: &str) -> Regex {
    Regex::parse(regex.as_bytes(), false).unwrap()
}

/// What each of `parts`, in a row, takes of `text`.
fn search(parts: &[Regex], text: &[u8], is_indexed: bool) -> Result<Option<Vec<Range<usize>>>, TooComplex> {
    let (mut program, mut searcher) = (Program::default(), Searcher::default());
    program.restart(parts.len() as u32, false, false);
    for (part, group) in parts.iter().zip(0..) {
        program.open_group(group);
        program.regex(part, 0);
        program.close_group(group);
    }
    program.finish();
    let haystack = Haystack::new(text, false);
    haystack.charge(if is_indexed { usize::MAX } else { 0 });
    let found = searcher.find(&program, &haystack, 0..text.len())?;
    Ok(found.map(|_| (0..parts.len() as u32).map(|group| searcher.group(group)).collect()))
}

/// The same by the rule itself, for parts that are each one repetition, alternation or atom.
fn search_by_rule(parts: &[Regex], text: &[u8]) -> Option<Vec<Range<usize>>> {
    let after = |parts: &[Regex], at| parts.iter().fold(BTreeSet::from([at]), |at, part| ends(&part.nodes, text, at));
    let (mut at, end) = (0..=text.len()).find_map(|start| Some((start, after(parts, start).pop_last()?)))?;
    let ranges = (0..parts.len()).map(|index| {
        let next =
            after(&parts[index..=index], at).into_iter().rfind(|&it| after(&parts[index + 1..], it).contains(&end));
        std::mem::replace(&mut at, next.unwrap())..at
    });
    Some(ranges.collect())
}

fn part() -> impl Strategy<Value = String> {
    let flat = (select(&["a", "b", ".", "[ab]", "[^a]", "[[:space:]]"]), select(&["", "*", "+", "?", "{1,2}", "{2,}"]));
    let leaf = prop_oneof![2 => select(&["ab", "b a"]).prop_map_into(), 7 => flat.prop_map(|(atom, count)| [atom, count].concat()), 1 => select(&["^", "$"]).prop_map_into()];
    leaf.prop_recursive(2, 8, 2, |inner| {
        let row = prop::collection::vec(inner, 1..3).prop_map(|parts| parts.concat());
        prop_oneof![
            (row.clone(), row.clone()).prop_map(|(first, second)| format!("({first}|{second})")),
            (row, select(&["*", "+", "?"])).prop_map(|(row, count)| format!("({row}){count}")),
        ]
    })
}

/// Its runs are sometimes longer than a block of the table of visited states.
fn text() -> impl Strategy<Value = Vec<u8>> {
    let run = (select(b"aabb \n"), prop_oneof![60 => 1..3_usize, 1 => 60..140_usize]);
    prop::collection::vec(run, 0..8).prop_map(|runs| runs.into_iter().flat_map(|(byte, n)| vec![byte; n]).collect())
}

proptest! {
    #![proptest_config(seeded_cases(400))]

    #[test]
    fn matches_and_groups_follow_the_rule(parts in prop::collection::vec(part(), 1..4), text in text()) {
        let parts: Vec<_> = parts.iter().map(|part| parse(part)).collect();
        let expected = Ok(search_by_rule(&parts, &text));
        prop_assert_eq!(&search(&parts, &text, false), &expected);
        prop_assert_eq!(&search(&parts, &text, true), &expected);
    }

    #[test]
    fn the_index_finds_what_a_scan_does(
        text in prop::collection::vec(b'a'..b'h', 1000),
        (at, length, from, to) in (0..980_usize, 1..12_usize, 0..500_usize, 500..=1000_usize),
    ) {
        let (literal, haystack) = (&text[at..at + length], Haystack::new(&text, false));
        haystack.charge(usize::MAX);
        let scan = |literal| memchr::memmem::find(&text[from..to], literal).map(|offset| from + offset);
        prop_assert_eq!(haystack.find(literal, from..to), scan(literal));
        let either = [literal, b"abc"];
        prop_assert_eq!(haystack.find_any(either.into_iter(), from..to), either.into_iter().filter_map(scan).min());
    }
}

#[test]
fn patterns_that_make_other_backtrackers_explode_are_linear() {
    let text = vec![b'a'; 20_000];
    for regex in ["(a*)*[bc]", "(a|aa)+[bc]", ".*a.*a.*a.*[bc]", "(a?){20}a{20}[bc]"] {
        assert_eq!(search(&[parse(regex)], &text, false), Ok(None), "{regex}");
    }
}

#[test]
fn huge_regexes_are_refused() {
    let nested = format!("{}a{}", "(".repeat(100_000), ")".repeat(100_000));
    assert_eq!(Regex::parse(nested.as_bytes(), false).unwrap_err(), "parentheses nested too deeply");
    assert!(Regex::parse(b"((((ab){255}){255}){255}){255}", false).unwrap_err().starts_with("too large"));
}
