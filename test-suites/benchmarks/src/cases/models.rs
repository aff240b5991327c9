//! TensorFlow's passes on control flow, resources, SavedModels and single ops, each on a model that it changes.
//! The lowering of composite ops has no case, since the peer lacks that pass.

use super::graphs::{case, with_aliases};
use super::tensorflow::OPS;
use crate::job::Case;

#[rustfmt::skip]
pub const CASES: &[Case] = &[
    case!("shape-inference-calls", "--tf-shape-inference", calls(|at| at)),
    case!("shape-inference-deep-calls", "--tf-shape-inference", deep_calls()),
    case!("shape-inference-wide-loop", "--tf-shape-inference", wide_loop()),
    case!("standard-pipeline", "--tf-standard-pipeline=enable-inliner", calls(|at| at)),
    case!("one-use-per-function", "--tf-guarantee-all-funcs-one-use", calls(|_| 0)),
    case!("remove-unused-arguments", "--tf-remove-unused-arguments", calls(|at| at)),
    case!("control-flow-to-cfg", "--tf-functional-control-flow-to-cfg", branches()),
    case!("control-flow-to-regions", "--tf-functional-control-flow-to-regions", branches()),
    case!("control-flow-to-functional", "--tf-region-control-flow-to-functional", chain(6, LOOP)),
    case!("control-flow-to-scf", "--convert-tf-control-flow-to-scf", chain(6, LOOP)),
    case!("hoist-loop-invariant", "--tf-hoist-loop-invariant", chain(6, LOOP)),
    case!("remove-unused-while-results", "--tf-remove-unused-while-results", chain(6, LOOP)),
    case!("drop-shape-invariant", "--tf-drop-while-shape-invariant", chain(6, LOOP)),
    case!("drop-shape-invariant-in-cluster", "--tf-drop-while-shape-invariant-in-device-cluster", cluster(6, LOOP)),
    case!("materialize-passthrough", "--tf-materialize-passthrough-op", chain(3, PASSTHROUGH)),
    case!("decompose-optionals", "--tf-decompose-optionals", chain(2, OPTIONAL)),
    case!("promote-resources", "--tf-promote-resources-to-args", chain(6, GUARDED_WRITE)),
    // The peer crashes on this one.
    Case {
        name: "tf/promote-resources-deep-calls-100k-beside-empty-program",
        prepare: |folder| with_aliases(folder, deep_calls(), "--tf-promote-resources-to-args")?.beside_empty_program(),
    },
    case!("resource-op-lifting", "--tf-resource-op-lifting", chain(6, CLUSTERED_UPDATE)),
    case!("localize-var-handles", "--tf-localize-var-handles", chain(5, COPIED_HANDLE)),
    case!("resource-device-inference", "--tf-resource-device-inference", chain(5, COPIED_HANDLE)),
    case!("variables-to-ml-program", "--tf-saved-model-lower-variable-ops-to-mlprogram", chain(5, COPIED_HANDLE)),
    case!("globals-to-ml-program", "--tf-saved-model-lower-globals-to-mlprogram", globals("", 1)),
    case!("decompose-stacks", "--tf-stack-ops-decomposition", chain(5, STACK)),
    case!("decompose-tensor-arrays", "--tf-tensor-array-ops-decomposition", chain(5, ARRAY)),
    case!("decompose-tensor-lists", "--tf-tensor-list-ops-decomposition", chain(5, LIST)),
    case!("layout-optimization", "--tf-layout-optimization=force-data-format=NCHW", chain(10, LAYER)),
    case!("promote-var-handles", "--tf-promote-var-handles-to-args", chain(3, UPDATE)),
    case!("decompose-resource-ops", "--tf-device-decompose-resource-ops", chain(3, UPDATE)),
    case!("decompose-resource-ops-in-cluster", "--tf-device-decompose-resource-ops-in-cluster", cluster(3, UPDATE)),
    case!("references-to-resources", "--tf-readonly-references-to-resources", chain(3, REFERENCE)),
    case!("freeze-global-tensors", "--tf-saved-model-freeze-global-tensors", globals("", 1)),
    case!("optimize-global-tensors", "--tf-saved-model-optimize-global-tensors", globals("is_mutable,", 1)),
    case!("dedup-bound-inputs", "--tf-saved-model-dedup-bound-input-binding-pass", globals("", 2)),
    case!("add-exported-functions", "--tf-saved-model-add-functions-for-exported-names", globals("", 1)),
    case!("strip-saved-model-metadata", "--tf-strip-saved-module-metadata", globals("", 1)),
    case!("freeze-assets", "--tf-saved-model-freeze-assets", initializers(true)),
    case!("asset-sinking", "--tf-saved-model-asset-sinking", initializers(true)),
    case!("remove-initializer-variables", "--tf-saved-model-remove-vars-in-session-initializer", initializers(false)),
    case!("initializer-to-function", "--tf-saved-model-convert-session-initializer-to-function", initializers(false)),
    case!("einsum", "--tf-einsum", chain(4, PRODUCTS)),
    case!("unroll-batch-matmul", "--tf-unroll-batch-matmul", chain(4, PRODUCTS)),
    case!("batch-matmul-to-einsum", "--tf-batch-matmul-to-tf-einsum", chain(4, PRODUCTS)),
    case!("broadcast-fold", "--tf-broadcast-fold", chain(3, BROADCAST)),
    case!("optimize", "--tf-optimize", chain(10, LAYER)),
    case!("fused-kernel-matcher", "--tf-fused-kernel-matcher", chain(10, LAYER)),
    case!("gpu-op-fusion", "--tf-gpu-op-fusion", chain(10, LAYER)),
    case!("lower-quantized", "--tf-lower-quantized", chain(4, DEQUANTIZE)),
];

// Each of these steps makes `%NEXT` from `%LAST`, which have the type `!u`. `#N` is the number of the step.

const LOOP: &str = r#"%NEXT, %idle#N = "tf.WhileRegion"(%LAST, %0) ({
^bb0(%a: !u, %b: !u):
  "tf.Yield"(%p) : (!b) -> ()
}, {
^bb0(%a: !u, %b: !u):
  %same = "tf.Tanh"(%0) : (!u) -> !u
  %sum = "tf.AddV2"(%a, %same) : (!u, !u) -> !u
  %other = "tf.Tanh"(%b) : (!u) -> !u
  "tf.Yield"(%sum, %other) : (!u, !u) -> ()
}) {is_stateless = true, shape_invariant} : (!u, !u) -> (!u, !u)"#;

const PASSTHROUGH: &str = r#"%NEXT = "tf.MlirPassthroughOp"(%LAST)
  {mlir_module = "func.func @main(%x: tensor<*xf32>) -> tensor<*xf32> { return %x : tensor<*xf32> }"} : (!u) -> !u"#;

const OPTIONAL: &str = r#"%o#N = "tf.OptionalFromValue"(%LAST) : (!u) -> tensor<!tf_type.variant<!u>>
%NEXT = "tf.OptionalGetValue"(%o#N) : (tensor<!tf_type.variant<!u>>) -> !u"#;

const GUARDED_WRITE: &str = r#"%w#N = "tf.VarHandleOp"() {container = "", shared_name = "w#N"} : () -> !r
"tf.IfRegion"(%p) ({
  "tf.AssignVariableOp"(%w#N, %LAST) : (!r, !u) -> ()
  "tf.Yield"() : () -> ()
}, {
  "tf.Yield"() : () -> ()
}) {is_stateless = false} : (!b) -> ()
%NEXT = "tf.ReadVariableOp"(%w#N) : (!r) -> !u"#;

const UPDATE: &str = r#"%w#N = "tf.VarHandleOp"() {container = "", shared_name = "w#N"} : () -> !r
"tf.AssignAddVariableOp"(%w#N, %LAST) : (!r, !u) -> ()
%NEXT = "tf.ReadVariableOp"(%w#N) : (!r) -> !u"#;

const CLUSTERED_UPDATE: &str = r#"%w#N = "tf.VarHandleOp"() {container = "", shared_name = "w#N"} : () -> !r
%NEXT = "tf_device.cluster"() ({
  %old = "tf.ReadVariableOp"(%w#N) : (!r) -> !v
  %new = "tf.AddV2"(%old, %LAST) : (!v, !u) -> !u
  "tf.AssignVariableOp"(%w#N, %new) : (!r, !u) -> ()
  tf_device.return %new : !u
}) : () -> !u"#;

const COPIED_HANDLE: &str = r#"%w#N = "tf.VarHandleOp"() {device = "/CPU:0", shared_name = "w#N"} : () -> !r
%h#N = "tf.Identity"(%w#N) : (!r) -> !r
"tf.AssignVariableOp"(%h#N, %x) : (!r, !v) -> ()
%r#N = "tf.ReadVariableOp"(%h#N) : (!r) -> !v
%NEXT = "tf.Mul"(%LAST, %r#N) : (!u, !v) -> !u"#;

const STACK: &str = r#"%n#N = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
%s#N = "tf.StackV2"(%n#N) {elem_type = f32} : (tensor<i32>) -> tensor<!tf_type.resource>
%p#N = "tf.StackPushV2"(%s#N, %x) : (tensor<!tf_type.resource>, !v) -> !v
%r#N = "tf.StackPopV2"(%s#N) : (tensor<!tf_type.resource>) -> !v
%NEXT = "tf.Mul"(%LAST, %r#N) : (!u, !v) -> !u"#;

const ARRAY: &str = r#"%n#N = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
%a#N, %f#N = "tf.TensorArrayV3"(%n#N) {dtype = f32, element_shape = #tf_type.shape<8>}
  : (tensor<i32>) -> (tensor<2x!tf_type.resource>, !s)
%w#N = "tf.TensorArrayWriteV3"(%a#N, %n#N, %x, %f#N) : (tensor<2x!tf_type.resource>, tensor<i32>, !v, !s) -> !s
%r#N = "tf.TensorArrayReadV3"(%a#N, %n#N, %w#N) : (tensor<2x!tf_type.resource>, tensor<i32>, !s) -> !v
%NEXT = "tf.Mul"(%LAST, %r#N) : (!u, !v) -> !u"#;

const LIST: &str = r#"%n#N = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
%e#N = "tf.EmptyTensorList"(%n#N, %n#N) : (tensor<i32>, tensor<i32>) -> tensor<!tf_type.variant<!v>>
%l#N = "tf.TensorListPushBack"(%e#N, %x) : (tensor<!tf_type.variant<!v>>, !v) -> tensor<!tf_type.variant<!v>>
%r#N:2 = "tf.TensorListPopBack"(%l#N, %n#N)
  : (tensor<!tf_type.variant<!v>>, tensor<i32>) -> (tensor<!tf_type.variant<!v>>, !v)
%NEXT = "tf.Mul"(%LAST, %r#N#1) : (!u, !v) -> !u"#;

const REFERENCE: &str = r#"%w#N = "tf.VariableV2"() {container = "", shape = #tf_type.shape<8>, shared_name = "w#N"}
  : () -> tensor<8x!tf_type.f32ref>
%r#N = "tf.Identity"(%w#N) : (tensor<8x!tf_type.f32ref>) -> !v
%NEXT = "tf.Mul"(%LAST, %r#N) : (!u, !v) -> !u"#;

const PRODUCTS: &str = r#"%m#N = "tf.Cast"(%LAST) : (!u) -> !m
%b#N = "tf.BatchMatMulV2"(%m#N, %m#N) : (!m, !m) -> !m
%e#N = "tf.Einsum"(%b#N, %m#N) {equation = "bij,bkj->bik"} : (!m, !m) -> !m
%NEXT = "tf.Tanh"(%e#N) : (!m) -> !u"#;

const BROADCAST: &str = r#"%b#N = "tf.BroadcastTo"(%x, %shape) : (!v, tensor<3xi32>) -> !m
%m#N = "tf.Mul"(%b#N, %m) : (!m, !m) -> !m
%NEXT = "tf.AddV2"(%LAST, %m#N) : (!u, !m) -> !u"#;

const LAYER: &str = r#"%f#N = arith.constant dense<0.5> : tensor<1x1x8x8xf32>
%k#N = arith.constant dense<3.0> : !v
%c#N = "tf.Conv2D"(%LAST, %f#N) {padding = "SAME", strides = [1, 1, 1, 1]} : (!u, tensor<1x1x8x8xf32>) -> !u
%b#N = "tf.BiasAdd"(%c#N, %k#N) : (!u, !v) -> !u
%s#N = "tf.Mul"(%b#N, %k#N) : (!u, !v) -> !u
%n#N:6 = "tf.FusedBatchNormV3"(%s#N, %x, %x, %x, %x) {is_training = false}
  : (!u, !v, !v, !v, !v) -> (!u, !v, !v, !v, !v, !u)
%r#N = "tf.Relu"(%n#N#0) : (!u) -> !u
%t#N = "tf.Tanh"(%r#N) : (!u) -> !u
%q#N = "tf.Square"(%t#N) : (!u) -> !u
%NEXT = "tf.Sub"(%q#N, %LAST) : (!u, !u) -> !u"#;

const DEQUANTIZE: &str = r#"%q#N = "tf.Cast"(%LAST) : (!u) -> tensor<*x!tf_type.quint8>
%low#N = "tf.Neg"(%s) : (!s) -> !s
%high#N = "tf.Exp"(%s) : (!s) -> !s
%NEXT = "tf.Dequantize"(%q#N, %low#N, %high#N) : (tensor<*x!tf_type.quint8>, !s, !s) -> !u"#;

const CALL: &str = r#"config = "", config_proto = "", executor_type = """#;

type Lines = std::array::IntoIter<String, 3>;

fn module(attributes: &str, body: String) -> Lines {
    let aliases = "!u = tensor<*xf32>\n!b = tensor<i1>\n!s = tensor<f32>\n!m = tensor<2x8x8xf32>";
    [format!("{aliases}\nmodule attributes {{{attributes}}} {{"), body, "}".into()].into_iter()
}

/// `count` copies of `text`, in which `#N` and `LAST` become the copy's number, and `NEXT` the one after.
fn repeated(count: usize, text: &str) -> String {
    let copy =
        |at: usize| text.replace("#N", "LAST").replace("LAST", &at.to_string()).replace("NEXT", &(at + 1).to_string());
    (0..count).map(copy).collect::<Vec<_>>().join("\n")
}

/// A module of `others`, and of a function that returns what `body` makes of `%0` as value number `last`.
fn model(body: &str, last: usize, others: &str) -> Lines {
    let main = format!(
        "func.func @main(%x: !v, %p: !b, %s: !s, %m: !m, %shape: tensor<3xi32>) -> !u {{\n\
         %0 = \"tf.Abs\"(%x) : (!v) -> !u\n{body}\nreturn %{last} : !u\n}}\n{others}"
    );
    module("tf.versions = {producer = 1000 : i32}", main)
}

/// One function of steps that have `size` ops each.
fn chain(size: usize, step: &str) -> Lines {
    model(&repeated(OPS / size, step), OPS / size, "")
}

fn cluster(size: usize, step: &str) -> Lines {
    let (steps, last) = (repeated(OPS / size, step), OPS / size);
    let body =
        format!("%{} = \"tf_device.cluster\"() ({{\n{steps}\ntf_device.return %{last} : !u\n}}) : () -> !u", last + 1);
    model(&body, last + 1, "")
}

/// Functions `@f0`, `@f1` and so on, which do not use their second argument.
fn small_functions(count: usize) -> String {
    let function =
        "func.func private @f#N(%x: !u, %p: !b) -> !u {\n%y = \"tf.Tanh\"(%x) : (!u) -> !u\nreturn %y : !u\n}";
    repeated(count, function)
}

/// A row of calls, of which `callee` says the function.
fn calls(callee: fn(usize) -> usize) -> Lines {
    let (count, ty) = (OPS / 4, "(!u, !b) -> !u");
    let call = |at| format!("%{} = \"tf.PartitionedCall\"(%{at}, %p) {{f = @f{}}} : {ty}\n", at + 1, callee(at));
    model(&(0..count).map(call).collect::<String>(), count, &small_functions(count))
}

fn branches() -> Lines {
    let branch = r#"%NEXT = "tf.If"(%p, %LAST, %p) {then_branch = @fLAST, else_branch = @fNEXT, is_stateless = true}
  : (!b, !u, !b) -> !u"#;
    model(&repeated(OPS / 4, branch), OPS / 4, &small_functions(OPS / 4 + 1))
}

/// Chains of functions that each write a variable and call the next. Much longer ones overflow the peer's stack.
fn deep_calls() -> Lines {
    const DEPTH: usize = 250;
    let call = |input: usize, callee: usize| {
        format!(
            r#"%{} = "tf.StatefulPartitionedCall"(%{input}, %w) {{f = @f{callee}, {CALL}}} : (!u, !r) -> !u"#,
            input + 1
        )
    };
    let function = |at: usize| {
        let rest = if (at + 1).is_multiple_of(DEPTH) { "return %0".into() } else { call(0, at + 1) + "\nreturn %1" };
        let write = r#""tf.AssignVariableOp"(%w, %0) : (!r, !u) -> ()"#;
        format!("func.func private @f{at}(%0: !u, %w: !r) -> !u {{\n{write}\n{rest} : !u\n}}\n")
    };
    let chains = OPS / 4 / DEPTH;
    let handle = r#"%w = "tf.VarHandleOp"() {container = "", shared_name = "w"} : () -> !r"#;
    let calls: String = (0..chains).map(|at| call(at, at * DEPTH) + "\n").collect();
    model(&format!("{handle}\n{calls}"), chains, &(0..chains * DEPTH).map(function).collect::<String>())
}

/// One loop with a variable for each op of its body.
fn wide_loop() -> Lines {
    let list = |item| repeated(OPS, item).replace('\n', ", ");
    let (arguments, types, steps) =
        (list("%a#N: !u"), list("!u"), repeated(OPS, r#"%b#N = "tf.Tanh"(%a#N) : (!u) -> !u"#));
    let body = format!(
        "{} = \"tf.WhileRegion\"({}) ({{\n^bb0({arguments}):\n\"tf.Yield\"(%p) : (!b) -> ()\n}}, {{\n^bb0({arguments}):\n\
         {steps}\n\"tf.Yield\"({}) : ({types}) -> ()\n}}) {{is_stateless = true}} : ({types}) -> ({types})",
        list("%NEXT"),
        list("%0"),
        list("%b#N")
    );
    model(&body, OPS, "")
}

/// Global tensors, each with an exported function that binds it `bindings` times and reads it.
fn globals(mutability: &str, bindings: usize) -> Lines {
    let arguments: Vec<_> =
        (0..bindings).map(|at| format!("%g{at}: !r {{tf_saved_model.bound_input = @g#N}}")).collect();
    let part = format!(
        r#""tf_saved_model.global_tensor"() {{{mutability} sym_name = "g#N", type = !v, value = dense<1.0> : !v}} : () -> ()
func.func @f#N({}) attributes {{tf_saved_model.exported_names = ["serve#N"]}} {{
  %0 = "tf.ReadVariableOp"(%g0) : (!r) -> !v
  return
}}"#,
        arguments.join(", ")
    );
    // Only an unfinished model may bind a tensor twice.
    let state = if bindings > 1 { ", tf_saved_model.under_construction" } else { "" };
    module(&format!("tf_saved_model.semantics{state}"), repeated(OPS / 4, &part))
}

/// Initializers that each make a variable and load a table, from an asset or from a fixed path.
fn initializers(has_assets: bool) -> Lines {
    let (argument, constant) = match has_assets {
        true => ("%path: tensor<!tf_type.string> {tf_saved_model.bound_input = @a#N}", ""),
        false => (
            "",
            r#"%path = "tf.Const"() {value = dense<"a"> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string>"#,
        ),
    };
    let part = format!(
        r#""tf_saved_model.asset"() {{filename = "a#N.txt", sym_name = "a#N"}} : () -> ()
func.func @f#N({argument}) attributes {{tf_saved_model.exported_names = ["init#N"]}} {{
  {constant}
  %w = "tf.VarHandleOp"() {{container = "", shared_name = "w#N"}} : () -> !r
  %table = "tf.HashTableV2"() {{key_dtype = !tf_type.string, value_dtype = i64}} : () -> tensor<!tf_type.resource>
  "tf.InitializeTableFromTextFileV2"(%table, %path) {{key_index = -2, value_index = -1}}
    : (tensor<!tf_type.resource>, tensor<!tf_type.string>) -> ()
  return
}}"#
    );
    let names = repeated(OPS / 6, "@f#N").replace('\n', ", ");
    let session = format!("\"tf_saved_model.session_initializer\"() {{initializers = [{names}]}} : () -> ()\n");
    module("tf_saved_model.semantics", session + &repeated(OPS / 6, &part))
}
