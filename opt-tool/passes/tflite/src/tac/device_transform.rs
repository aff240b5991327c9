//! Applies the rewrites of one device to a whole function, whatever its ops are annotated with.

use relit_core_dialects::func::Func;
use relit_rewrite::prelude::*;

use super::device::Device;

pub static GPU_PASS: Pass = pass!("tfl-device-transform-gpu", "Rewrite ops to the forms that the GPU prefers", for_gpu)
    .titled("DeviceTransformGPUPass");

pub static NNAPI_PASS: Pass =
    pass!("tfl-device-transform-nnapi", "Rewrite ops to the forms that NNAPI prefers", for_nnapi)
        .titled("DeviceTransformNNAPIPass");

fn for_gpu(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    Device::Gpu.adapt(function, ir)
}

fn for_nnapi(function: Func, ir: &mut Ir, _: &PassContext) -> Verdict {
    Device::Nnapi.adapt(function, ir)
}
