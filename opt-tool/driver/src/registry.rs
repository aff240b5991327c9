//! Everything that is linked into the tool. These are plain tables: start-up registers nothing.

use relit_codegen_dialects as codegen;
use relit_core_dialects as mlir;
use relit_ir::def::Registry;
use relit_rewrite::pass::PassTable;
use relit_runtime_dialects as runtime;
use relit_tensorflow_dialects as tensorflow;
use relit_tflite_dialects as tflite;

#[rustfmt::skip]
pub static DIALECTS: Registry = Registry(&[
    &mlir::arith::DIALECT,
    &mlir::builtin::DIALECT,
    &mlir::cf::DIALECT,
    &mlir::func::DIALECT,
    &mlir::math::DIALECT,
    &mlir::memref::DIALECT,
    &mlir::ml_program::DIALECT,
    &mlir::shape::DIALECT,
    &mlir::sparse_tensor::DIALECT,
    &mlir::tensor::DIALECT,
    &mlir::scf::DIALECT,
    &mlir::ub::DIALECT,
    &codegen::affine::DIALECT,
    &codegen::bufferization::DIALECT,
    &codegen::complex::DIALECT,
    &codegen::gpu::DIALECT,
    &codegen::linalg::DIALECT,
    &codegen::llvm::DIALECT,
    &codegen::tf_framework::DIALECT,
    &runtime::corert::DIALECT,
    &runtime::gpurt::DIALECT,
    &runtime::mlrt::DIALECT,
    &runtime::proto::DIALECT,
    &runtime::tf_mlrt::DIALECT,
    &runtime::tf_mlrt_tpu::DIALECT,
    &runtime::tfd::DIALECT,
    &runtime::tfr::DIALECT,
    &runtime::tfrt::DIALECT,
    &runtime::tfrt_fallback::DIALECT,
    &runtime::tfrt_fallback_async::DIALECT,
    &runtime::tfrt_fallback_sync::DIALECT,
    &runtime::tfrt_tensor::DIALECT,
    &runtime::tfrt_test::DIALECT,
    &tensorflow::tf::DIALECT,
    &tensorflow::tf_device::DIALECT,
    &tensorflow::tf_executor::DIALECT,
    &tensorflow::tf_saved_model::DIALECT,
    &tensorflow::tf_type::DIALECT,
    &tensorflow::tfg::DIALECT,
    &mlir::quant::DIALECT,
    &tflite::quantfork::DIALECT,
    &tflite::quantization::DIALECT,
    &tflite::tfl::DIALECT,
    &relit_tosa::DIALECT,
    &relit_hlo::check::DIALECT,
    &relit_hlo::chlo::DIALECT,
    &relit_hlo::interpreter::DIALECT,
    &relit_hlo::mhlo::DIALECT,
    &relit_hlo::sdy::DIALECT,
    &relit_hlo::stablehlo::DIALECT,
    &relit_hlo::vhlo::DIALECT,
]);

#[rustfmt::skip]
pub static PASSES: PassTable = PassTable(&[
    crate::pipelines::PASSES,
    relit_bridge_passes::PASSES,
    relit_core_passes::PASSES,
    relit_hlo_to_linalg::PASSES,
    relit_hlo_to_tf::PASSES,
    relit_hlo_to_tfl::PASSES,
    relit_kernel_gen_passes::PASSES,
    relit_lite_hlo_passes::PASSES,
    relit_runtime_passes::PASSES,
    relit_stablehlo_passes::PASSES,
    relit_stablehlo_quantization_passes::PASSES,
    relit_tf_quantization_passes::PASSES,
    relit_tf_to_hlo::PASSES,
    relit_tf_to_tfl::PASSES,
    relit_tensorflow_passes::PASSES,
    relit_tflite_passes::PASSES,
    relit_tflite_passes::quantize::PASSES,
    relit_to_llvm::PASSES,
    relit_to_tosa::PASSES,
    relit_vhlo_conversions::PASSES,
]);
