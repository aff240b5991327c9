//! Names that TensorFlow accepts, each given out once.

use relit_ir::Map;

#[derive(Clone, Default)]
pub struct Names {
    /// Each name that is taken, and the number to try next if it is wanted again.
    taken: Map<String, usize>,
}

impl Names {
    /// `wanted` if it is free, and otherwise `wanted`, `separator` and a number.
    pub fn unique(&mut self, wanted: &str, separator: &str) -> String {
        let mut name = wanted.to_owned();
        while self.taken.contains_key(&name) {
            let number = self.taken.get_mut(wanted).expect("it was the first name tried");
            name = format!("{wanted}{separator}{number}");
            *number += 1;
        }
        self.taken.insert(name.clone(), 1);
        name
    }
}

/// `name`, with a dot for each byte that a node's name may not have.
pub fn node_name(name: &str) -> String {
    let is_legal =
        |at, byte: u8| byte.is_ascii_alphanumeric() || b"._".contains(&byte) || at > 0 && b"/-".contains(&byte);
    name.bytes().enumerate().map(|(at, byte)| if is_legal(at, byte) { byte.into() } else { '.' }).collect()
}

/// `name` as that of a function's argument or result, which is `[a-z][a-z0-9_]*`.
pub fn parameter_name(name: &str) -> String {
    match name.trim_start_matches(|letter: char| !letter.is_ascii_alphabetic()) {
        "" => "unknown".to_owned(),
        name => name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_").to_ascii_lowercase(),
    }
}
