//! Passes give a large module the same text and the same diagnostics on all cores as on one.

use std::fmt::Write;

use relit_ir::parallel;
use relit_opt::PASSES;
use relit_rewrite::pass::Unobserved;
use relit_rewrite::pass::{PassManager, Pipeline};
use relit_syntax::{PrintOptions, op_to_string};

/// Enough ops for threads, in functions that change, that stay, that branch, that look up a symbol, and that fail a pass.
fn module() -> String {
    let mut text = "memref.global constant @table : memref<4xi32> = dense<7>\n".to_owned();
    for number in 0..1500 {
        let extra = match number % 5 {
            0 => {
                "%m = memref.get_global @table : memref<4xi32>\n%i = arith.constant 1 : index\n%e = memref.load %m[%i] : memref<4xi32>"
            }
            1 => "%e = func.call @f0(%x, %c) : (i32, i1) -> i32",
            2 => {
                "%t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi32>\n%u = arith.addi %t, %t : tensor<4xi32>\n%e = \"t.use\"(%u) : (tensor<4xi32>) -> i32"
            }
            _ => {
                "%e = scf.if %c -> i32 { scf.yield %x : i32 } else { %n = arith.muli %x, %x : i32\n scf.yield %n : i32 }"
            }
        };
        _ = write!(
            text,
            "func.func @f{number}(%x: i32, %c: i1) -> i32 {{\n{extra}
              %k = arith.constant {number} : i32
              %0 = arith.addi %e, %k : i32
              %1 = arith.addi %e, %k : i32
              %2 = arith.addi %0, %k : i32
              cf.cond_br %c, ^left(%1 : i32), ^right
            ^left(%a: i32):
              cf.br ^end(%a : i32)
            ^right:
              %3 = arith.subi %2, %1 : i32
              cf.cond_br %c, ^left(%3 : i32), ^end(%2 : i32)
            ^end(%r: i32):
              return %r : i32
            }}
            func.func @same{number}(%x: i32) -> i32 {{ return %x : i32 }}\n"
        );
    }
    text
}

fn run(text: &str, pipeline: &Pipeline) -> (String, Vec<String>) {
    let (mut ir, root) = relit_variations::load(text).unwrap();
    let failure = PassManager::new(PASSES, true, &mut Unobserved).run(pipeline, &mut ir, root).err();
    let errors =
        failure.into_iter().flat_map(|it| it.into_sequence()).map(|it| format!("{} {}", it.location, it.message));
    let root = ir.compact(root);
    (op_to_string(&ir, root, &PrintOptions { locations: true, ..PrintOptions::default() }), errors.collect())
}

#[test]
fn threads_change_no_result() {
    let text = module();
    for (stages, fails) in [
        ("func.func(cse,convert-scf-to-cf),canonicalize", false),
        ("func.func(canonicalize{max-iterations=1 test-convergence})", true),
    ] {
        let pipeline = Pipeline::parse(PASSES, &format!("builtin.module({stages})")).unwrap();
        let (printed, errors) = run(&text, &pipeline);
        assert_eq!(errors.len(), if fails { 1500 } else { 0 });
        assert!((printed, errors) == parallel::without_threads(|| run(&text, &pipeline)), "{stages}");
    }
}
