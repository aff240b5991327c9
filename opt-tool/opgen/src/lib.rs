//! Turns op definition files (`.ops`) into static tables and typed views. Dialect crates call it from `build.rs`.
//!
//! `docs/op-definitions.md` describes the language. This crate depends on nothing: the code that it writes
//! refers to `relit_rewrite::tables`.

mod constraints;
mod declarations;
mod format;
mod model;
mod source;
mod tables;
mod views;

use std::path::Path;

/// Compiles each definition file to `$OUT_DIR/<its stem>.rs`, for `relit_ir::include_ops!`.
/// A mistake in a file fails the build with its line.
pub fn generate(paths: &[&str]) {
    let out = std::env::var("OUT_DIR").expect("called from a build script");
    for path in paths.iter().map(Path::new) {
        let target = Path::new(&out).join(path.file_name().expect("a file")).with_extension("rs");
        match source::read(path).and_then(|items| tables::compile(&items)) {
            // An unchanged file keeps its time stamp, and so causes no rebuild.
            Ok(code) if std::fs::read_to_string(&target).is_ok_and(|old| old == code) => {}
            Ok(code) => std::fs::write(&target, code).expect("OUT_DIR is writable"),
            Err(message) => println!("cargo::error={message}"),
        }
    }
}

/// A message with the file and line of the mistake.
type Result<T> = std::result::Result<T, String>;

#[cfg(test)]
mod tests {
    fn compile(text: &str) -> crate::Result<String> {
        crate::tables::compile(&crate::source::with_prelude("t.ops", text)?)
    }

    #[test]
    fn a_family_serves_each_of_its_ops() {
        let code = compile("dialect t\nfamily Unary: Pure\n  in x: tensor<F32>\nop neg, abs: Unary\n").unwrap();
        assert!(code.contains("pub struct Neg") && code.contains("pub struct Abs"));
        assert_eq!(code.matches("\"tensor of 32-bit float values\"").count(), 1);
    }

    #[test]
    fn an_op_can_be_extended() {
        let code = compile("dialect t\nop a, b\n  in x: F32\nextend b\n  in y: F32\n").unwrap();
        assert_eq!((code.matches("pub fn x(").count(), code.matches("pub fn y(").count()), (2, 1));
    }

    #[test]
    fn one_test_keeps_each_of_its_wordings() {
        let code =
            compile("dialect t\ntype Real \"real\" = F32\nop a\n  in x: tensor<F32>; y: tensor<Real>\n").unwrap();
        assert!(code.contains("\"tensor of 32-bit float values\"") && code.contains("\"tensor of real values\""));
    }

    #[test]
    fn mistakes_name_their_line() {
        let error = |text| compile(text).unwrap_err();
        assert_eq!(error("dialect t\nop a\n  in x: F33\n"), "t.ops:3: unknown constraint `F33`");
        assert_eq!(error("dialect t\nop a: Missing\n"), "t.ops:2: unknown family `Missing`");
        assert_eq!(error("dialect t\nop a\n  in x: Any\n  syntax $x attr-dict\n"), "t.ops:4: nothing gives `x` a type");
    }
}
