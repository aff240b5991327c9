//! The kernel generator's passes on 100,000 ops. Only one of them has a peer, in mlir-opt.

use std::io;

use super::quantization::chain;
use super::tensorflow::run;
use crate::job::{Case, Folder, Job};

const OPS: usize = 100_000;
const BUFFER: &str = "memref<64xf32>";
const VECTOR: &str = "tensor<?xf32>";

pub const CASES: &[Case] = &[
    Case { name: "kernel-gen/promote-to-stack-100k", prepare: promotion },
    Case { name: "kernel-gen/free-buffers-100k", prepare: freeing },
    Case { name: "kernel-gen/broadcasts-to-buffers-100k", prepare: broadcasts },
];

/// Each step copies a buffer, and negates the copy into another.
fn buffers() -> impl Iterator<Item = String> {
    chain(BUFFER, OPS / 6, |at, next| {
        format!(
            r#"  %t{at} = memref.alloc() : {BUFFER}
  memref.copy %{at}, %t{at} : {BUFFER} to {BUFFER}
  %{next} = memref.alloc() : {BUFFER}
  linalg.generic {{indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}}
      ins(%t{at} : {BUFFER}) outs(%{next} : {BUFFER}) {{
  ^bb0(%x: f32, %out: f32):
    %y = arith.negf %x : f32
    linalg.yield %y : f32
  }}"#
        )
    })
}

fn promotion(folder: &Folder) -> io::Result<Job> {
    Ok(Job { peer: "mlir-opt".into(), ..run(folder, buffers(), &["--promote-buffers-to-stack"])? })
}

fn freeing(folder: &Folder) -> io::Result<Job> {
    run(folder, buffers(), &["--copy-cleanup", "--buffer-deallocation"])?.beside_empty_program()
}

/// Each sum becomes a region with about ten ops in and before it.
fn broadcasts(folder: &Folder) -> io::Result<Job> {
    let step = |at, next| format!("  %{next} = chlo.broadcast_add %{at}, %0 : ({VECTOR}, {VECTOR}) -> {VECTOR}");
    let passes = [
        "--chlo-legalize-to-stablehlo",
        "--mhlo-merge-assuming-ops",
        "--hlo-legalize-to-linalg",
        "--shape-to-descriptors",
        "--kernelgen-final-bufferize",
    ];
    run(folder, chain(VECTOR, OPS / 10, step), &passes)?.beside_empty_program()
}
