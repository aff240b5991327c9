//! Other sizes and element types. Each change is made to the whole text, so that types which agreed still do.

use std::sync::LazyLock;

use fastrand::Rng;
use regex::{Captures, Regex};

/// A tensor, memref or vector up to its element type. The groups are its kind, its sizes and that type.
static SHAPED: LazyLock<Regex> =
    LazyLock::new(|| Regex::new("(tensor|memref|vector)<((?:[0-9?]+x)*)([a-z]+[0-9]*)").expect("it is valid"));

const SIZES: &[&str] = &["0", "1", "1", "2", "3", "5", "8", "?", "?", "?"];
const KIN: [&[&str]; 2] = [&["f16", "bf16", "f32", "f64"], &["i8", "i16", "i32", "i64", "ui8", "ui32"]];

pub fn vary(text: &str, random: &mut Rng) -> String {
    let Some(chosen) = random.choice(SHAPED.captures_iter(text).collect::<Vec<_>>()) else {
        return swap_element(text, ["i32", "i64", "f32"][random.usize(..3)], random);
    };
    let (sizes, element) = (&chosen[2], &chosen[3]);
    let old = random.choice(sizes.split_terminator('x').collect::<Vec<_>>()).unwrap_or_default();
    let new = SIZES[random.usize(..SIZES.len())];
    let resized = |sizes: &str| {
        sizes.split_terminator('x').flat_map(|size| [if size == old { new } else { size }, "x"]).collect()
    };
    let only_chosen = |other: &str, changed: String| if other == sizes { changed } else { other.to_owned() };
    match random.u8(..8) {
        0..2 => reshape(text, resized),
        2 => reshape(text, |other| only_chosen(other, resized(other))),
        3 => reshape(text, |other| only_chosen(other, format!("{new}x{other}"))),
        4 => reshape(text, |other| only_chosen(other, "*x".to_owned())),
        _ => swap_element(text, element, random),
    }
}

/// Changes the sizes, such as `4x?x`, of each shaped type.
fn reshape(text: &str, change: impl Fn(&str) -> String) -> String {
    SHAPED
        .replace_all(text, |found: &Captures| format!("{}<{}{}", &found[1], change(&found[2]), &found[3]))
        .into_owned()
}

fn swap_element(text: &str, old: &str, random: &mut Rng) -> String {
    let Some(kin) = KIN.into_iter().find(|kin| kin.contains(&old)) else { return text.to_owned() };
    let whole_word = Regex::new(&format!("([ (<x]){old}([ ,)>}}\\]\n])")).expect("it is valid");
    whole_word.replace_all(text, format!("${{1}}{}${{2}}", kin[random.usize(..kin.len())])).into_owned()
}
