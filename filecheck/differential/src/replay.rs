//! The calls that real suites made, as they were and with their inputs damaged.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::Path;
use std::{fs, io};

use fastrand::Rng;

use crate::judge::{Call, Judge};

pub fn compare(judge: &mut Judge, random: &mut Rng, damaged_cases: usize, recordings: &Path) -> io::Result<()> {
    let mut folders = fs::read_dir(recordings)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    folders.sort();
    let mut calls = folders.iter().map(|folder| load(folder)).collect::<io::Result<Vec<_>>>()?;
    for call in &calls {
        judge.compare(call, |_, _| None)?;
    }
    println!("After the {} recorded calls:", calls.len());
    judge.summarize();
    println!("With the damaged ones:");
    calls.retain(|call| !call.input.is_empty());
    for call in calls.iter().cycle().take(damaged_cases) {
        judge.compare(&Call { input: damage(random, &call.input), ..call.clone() }, |_, _| None)?;
    }
    Ok(())
}

fn load(recording: &Path) -> io::Result<Call> {
    let words = fs::read(recording.join("args"))?;
    let mut words =
        words.split_inclusive(|&byte| byte == 0).map(|word| OsString::from_vec(word[..word.len() - 1].into()));
    let folder = words.next().unwrap_or_default().into();
    Ok(Call { folder, args: words.collect(), input: fs::read(recording.join("stdin"))? })
}

/// Drops, swaps, repeats or edits up to three lines.
fn damage(random: &mut Rng, input: &[u8]) -> Vec<u8> {
    let mut lines: Vec<_> = input.split_inclusive(|&byte| byte == b'\n').map(<[u8]>::to_vec).collect();
    for _ in 0..random.usize(1..=3) {
        let at = random.usize(..lines.len());
        let near = (at + random.usize(1..4)).min(lines.len() - 1);
        let line = &mut lines[at];
        let column = random.usize(..=line.len().saturating_sub(1));
        match random.u8(..6) {
            0 => line.clear(),
            1 => lines.swap(at, near),
            2 => *line = line.repeat(2),
            3 => drop(line.drain(column..line.len().min(column + random.usize(1..6)))),
            4 => line.insert(column, random.choice(*b" \t%0x,\n").unwrap_or_default()),
            _ => line[column..].iter_mut().filter(|byte| byte.is_ascii_digit()).take(1).for_each(|digit| *digit ^= 1),
        }
    }
    lines.concat()
}
