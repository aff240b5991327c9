//! Names that are not UTF-8, carried through text.
//!
//! Paths pass through substitutions, the shell and JSON, which all hold text. There each stray byte is a private-use
//! character, and it becomes the byte again at the system call. `_channel.py` does the same for Python.

use std::borrow::Cow;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};

/// The stand-in for a byte is this plus the byte.
const BASE: u32 = 0x10_fe00;

fn byte_of(c: char) -> Option<u8> {
    u8::try_from(u32::from(c).checked_sub(BASE)?).ok().filter(|byte| !byte.is_ascii())
}

fn has_stand_in(text: &str) -> bool {
    !text.is_ascii() && text.chars().any(|c| byte_of(c).is_some())
}

/// `name` as text from which [`decode`] gives it back.
pub fn encode(name: impl AsRef<OsStr>) -> String {
    let stand_in = |byte: &u8| char::from_u32(BASE + u32::from(*byte)).expect("these are private-use characters");
    let mut text = String::new();
    for chunk in name.as_ref().as_bytes().utf8_chunks() {
        match has_stand_in(chunk.valid()) {
            false => text += chunk.valid(),
            true => text
                .extend(chunk.valid().bytes().map(|byte| if byte.is_ascii() { byte.into() } else { stand_in(&byte) })),
        }
        text.extend(chunk.invalid().iter().map(stand_in));
    }
    text
}

pub fn decode(text: &str) -> Cow<'_, OsStr> {
    if !has_stand_in(text) {
        return OsStr::new(text).into();
    }
    let mut bytes = Vec::new();
    for c in text.chars() {
        match byte_of(c) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend(c.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    OsString::from_vec(bytes).into()
}

/// `text` for people and reports, with each stray byte as `\xE9`.
pub fn show(text: &str) -> Cow<'_, str> {
    if !has_stand_in(text) {
        return text.into();
    }
    text.chars().map(|c| byte_of(c).map_or(c.into(), |byte| format!("\\x{byte:02X}"))).collect::<String>().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_comes_back() {
        let mut random = fastrand::Rng::with_seed(1);
        let pieces: [&[u8]; 6] = [b"a", b"/", b"\xe9", b"\xf4\x8f", "é".as_bytes(), "\u{10fee9}".as_bytes()];
        for _ in 0..2000 {
            let name = OsString::from_vec((0..4).flat_map(|_| pieces[random.usize(..6)]).copied().collect());
            assert_eq!(decode(&encode(&name)), name);
        }
        assert_eq!(show(&encode(OsStr::from_bytes(b"caf\xe9"))), r"caf\xE9");
    }
}
