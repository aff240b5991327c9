// RUN: opt-tool %s --split-input-file --verify-diagnostics

// expected-error @below {{'llvm.mlir.constant' op expected integer type}}
llvm.func @f() { %0 = llvm.mlir.constant(1 : i32) : f32 llvm.return }

// -----

// expected-error @below {{'llvm.mlir.constant' op attribute and type have different float semantics}}
llvm.func @f() { %0 = llvm.mlir.constant(1.0 : f32) : f64 llvm.return }

// -----

// expected-error @below {{'llvm.mlir.constant' op expected integer type of width 32}}
llvm.func @f() { %0 = llvm.mlir.constant(1.0 : f32) : i64 llvm.return }

// -----

// expected-error @below {{'llvm.mlir.constant' op expected array type of 2 i8 elements for the string constant}}
llvm.func @f() { %0 = llvm.mlir.constant("ab") : i64 llvm.return }

// -----

// expected-error @below {{'llvm.mlir.constant' op type and attribute have a different number of elements: 3 vs. 2}}
llvm.func @f() { %0 = llvm.mlir.constant(dense<1> : vector<2xi32>) : vector<3xi32> llvm.return }

// -----

// expected-error @below {{'llvm.mlir.constant' op expected vector or array type}}
llvm.func @f() { %0 = llvm.mlir.constant(dense<1> : vector<2xi32>) : i32 llvm.return }

// -----

// expected-error @below {{'llvm.mlir.constant' op expected integer element type for integer elements attribute}}
llvm.func @f() { %0 = llvm.mlir.constant(dense<1> : vector<2xi32>) : vector<2xf32> llvm.return }

// -----

// expected-error @below {{'llvm.mlir.constant' op expected array or struct type for array attribute}}
llvm.func @f() { %0 = llvm.mlir.constant([1,2]) : i32 llvm.return }

// -----

// expected-error @below {{'llvm.mlir.constant' op expected array attribute of size 1}}
llvm.func @f() { %0 = llvm.mlir.constant([1,2]) : !llvm.struct<(i64)> llvm.return }

// -----

// expected-error @below {{'llvm.mlir.constant' op struct element at index 1 is of wrong type}}
llvm.func @f() { %0 = llvm.mlir.constant([1,2]) : !llvm.struct<(i64, f32)> llvm.return }

// -----

// expected-error @below {{'llvm.mlir.constant' op array attribute size does not match array type size in dimension 0: 2 vs. 3}}
llvm.func @f() { %0 = llvm.mlir.constant([1,2]) : !llvm.array<3 x i64> llvm.return }

// -----

// expected-error @below {{'llvm.mlir.constant' op only supports integer, float, string or elements attributes}}
llvm.func @f() { %0 = llvm.mlir.constant(@f) : i32 llvm.return }

// -----

// expected-error @below {{'llvm.mlir.constant' op result #0 must be LLVM dialect-compatible type, but got 'index'}}
llvm.func @f() { %0 = llvm.mlir.constant(1 : index) : index llvm.return }

// -----

// expected-error @below {{'llvm.mlir.addressof' op must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or 'llvm.fun}}
llvm.func @f() { %0 = llvm.mlir.addressof @g : !llvm.ptr llvm.return }

// -----

// expected-error @below {{'llvm.mlir.addressof' op pointer address space must match address space of the referenced global or alias}}
llvm.mlir.global @g(1) : i64 llvm.func @f() { %0 = llvm.mlir.addressof @g : !llvm.ptr<1> llvm.return }

// -----

// expected-error @below {{'llvm.mlir.global' op requires an i8 array type of the length equal to that of the string attribute}}
llvm.mlir.global @g("ab") : !llvm.array<3 x i8>

// -----

// expected-error @below {{custom op 'llvm.mlir.global' type can only be omitted for string globals}}
llvm.mlir.global @g(1)

// -----

// expected-error @below {{'llvm.mlir.global' op expected zero value for 'common' linkage}}
llvm.mlir.global common @g(1) : i64

// -----

// expected-error @below {{'llvm.mlir.global' op expected array type for 'appending' linkage}}
llvm.mlir.global appending @g(1) : i64

// -----

// expected-error @below {{alignment attribute is not a power of 2}}
llvm.mlir.global @g(1) {alignment = 3} : i64

// -----

// expected-error @below {{'llvm.mlir.global' op expects type to be a valid element type for an LLVM global}}
llvm.mlir.global @g() : !llvm.void

// -----

// expected-error @below {{'llvm.mlir.global' op cannot have both initializer value and region}}
llvm.mlir.global @g(1) : i64 { %0 = llvm.mlir.zero : i64 llvm.return %0 : i64 }

// -----

// expected-error @below {{'llvm.mlir.global' op initializer region type 'i64' does not match global type 'i32'}}
llvm.mlir.global @g() : i32 { %0 = llvm.mlir.zero : i64 llvm.return %0 : i64 }

// -----

// expected-error @below {{'llvm.mlir.global' op initializer region cannot return void}}
llvm.mlir.global @g() : i32 { llvm.return }

// -----

// expected-error @below {{'llvm.mlir.global' op symbol's parent must have the SymbolTable trait}}
func.func @f() { llvm.mlir.global @g() : i32 return }

// -----

// expected-error @below {{'llvm.func' op external functions must have 'external' or 'extern_weak' linkage}}
llvm.func internal @f()

// -----

// expected-error @below {{'llvm.func' op functions cannot have 'common' linkage}}
llvm.func common @f() { llvm.return }

// -----

// expected-error @below {{custom op 'llvm.func' failed to construct function type: expected zero or one function result}}
llvm.func @f() -> (i32, i32)

// -----

// expected-error @below {{custom op 'llvm.func' failed to construct function type: expected LLVM type for function arguments}}
llvm.func @f(index)

// -----

// expected-error @below {{custom op 'llvm.func' failed to construct function type: expected LLVM type for function results'index'}}
llvm.func @f() -> index

// -----

// expected-error @below {{no_inline and always_inline attributes are incompatible}}
llvm.func @f() attributes {no_inline, always_inline} { llvm.return }

// -----

// expected-error @below {{'llvm.func' op with optimize_none must also be no_inline}}
llvm.func @f() attributes {optimize_none} { llvm.return }

// -----

// expected-error @below {{'llvm.return' op expected 1 operand}}
// expected-note @below {{when returning from function}}
llvm.func @f() -> i32 { llvm.return }

// -----

// expected-error @below {{'llvm.return' op expected no operands}}
// expected-note @below {{when returning from function}}
llvm.func @f(%a: i32) { llvm.return %a : i32 }

// -----

// expected-error @below {{'llvm.return' op mismatching result types}}
// expected-note @below {{when returning from function}}
llvm.func @f(%a: i32) -> i64 { llvm.return %a : i32 }

// -----

// expected-error @below {{"llvm.noalias" attribute attached to non-pointer LLVM type}}
llvm.func @f(%a: i32 {llvm.noalias})

// -----

// expected-error @below {{"llvm.align" should be an integer attribute}}
llvm.func @f(%a: !llvm.ptr {llvm.align})

// -----

// expected-error @below {{"llvm.noalias" should be a unit attribute}}
llvm.func @f(%a: !llvm.ptr {llvm.noalias = 1})

// -----

// expected-error @below {{'llvm.call' op 'g' does not reference a symbol in the current scope}}
llvm.func @f(%a: i32) { llvm.call @g() : () -> () llvm.return }

// -----

// expected-error @below {{'llvm.call' op incorrect number of operands (0) for callee (expecting: 1)}}
llvm.func @f(%a: i32) { llvm.call @f() : () -> () llvm.return }

// -----

// expected-error @below {{'llvm.call' op calling function with void result must not produce values}}
llvm.func @f(%a: i32) { %0 = llvm.call @f(%a) : (i32) -> i32 llvm.return }

// -----

// expected-error @below {{'llvm.call' op operand type mismatch for operand 0: 'i32' != 'i64'}}
llvm.func @g(i64) llvm.func @f(%a: i32) { llvm.call @g(%a) : (i32) -> () llvm.return }

// -----

// expected-error @below {{'llvm.call' op expected function call to produce a value}}
llvm.func @g() -> i64 llvm.func @f(%a: i32) { llvm.call @g() : () -> () llvm.return }

// -----

// expected-error @below {{'llvm.call' op result type mismatch: 'i32' != 'i64'}}
llvm.func @g() -> i64 llvm.func @f(%a: i32) { %0 = llvm.call @g() : () -> i32 llvm.return }

// -----

// expected-error @below {{'llvm.call' op missing var_callee_type attribute for vararg call}}
llvm.func @g(i32, ...) llvm.func @f(%a: i32) { llvm.call @g(%a) : (i32) -> () llvm.return }

// -----

// expected-error @below {{'llvm.call' op expected var_callee_type to have at most 0 parameters}}
llvm.func @g(i32, ...) llvm.func @f(%a: i32) { llvm.call @g() vararg(!llvm.func<void (i32, ...)>) : () -> () llvm.return }

// -----

// expected-error @below {{'llvm.call' op 'g' does not reference a valid LLVM function or IFunc}}
func.func private @g() llvm.func @f(%a: i32) { llvm.call @g() : () -> () llvm.return }

// -----

// expected-error @below {{'llvm.call' op indirect call expects a pointer as callee: 'i32'}}
llvm.func @f(%a: i32) { llvm.call %a() : i32, () -> () llvm.return }

// -----

// expected-error @below {{integer width of the output type is smaller or equal to the integer width of the input type}}
llvm.func @f(%a: i32) { %0 = llvm.zext %a : i32 to i8 llvm.return }

// -----

// expected-error @below {{input type is an integer but output type is a vector}}
llvm.func @f(%a: i32) { %0 = llvm.zext %a : i32 to vector<2xi64> llvm.return }

// -----

// expected-error @below {{input type is a vector but output type is an integer}}
llvm.func @f(%a: vector<2xi32>) { %0 = llvm.zext %a : vector<2xi32> to i64 llvm.return }

// -----

// expected-error @below {{input and output vectors are of incompatible shape}}
llvm.func @f(%a: vector<2xi32>) { %0 = llvm.sext %a : vector<2xi32> to vector<3xi64> llvm.return }

// -----

// expected-error @below {{'llvm.bitcast' op can only cast pointers from and to pointers}}
llvm.func @f(%a: i64) { %0 = llvm.bitcast %a : i64 to !llvm.ptr llvm.return }

// -----

// expected-error @below {{'llvm.bitcast' op cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead}}
llvm.func @f(%a: !llvm.ptr<1>) { %0 = llvm.bitcast %a : !llvm.ptr<1> to !llvm.ptr llvm.return }

// -----

// expected-error @below {{'llvm.load' op unsupported ordering 'release'}}
llvm.func @f(%a: !llvm.ptr) { %0 = llvm.load %a atomic release {alignment = 4} : !llvm.ptr -> i32 llvm.return }

// -----

// expected-error @below {{'llvm.load' op expected alignment for atomic access}}
llvm.func @f(%a: !llvm.ptr) { %0 = llvm.load %a atomic acquire : !llvm.ptr -> i32 llvm.return }

// -----

// expected-error @below {{'llvm.load' op unsupported type 'i1' for atomic access}}
llvm.func @f(%a: !llvm.ptr) { %0 = llvm.load %a atomic acquire {alignment = 4} : !llvm.ptr -> i1 llvm.return }

// -----

// expected-error @below {{'llvm.load' op expected syncscope to be null for non-atomic access}}
llvm.func @f(%a: !llvm.ptr) { %0 = llvm.load %a {syncscope = "a"} : !llvm.ptr -> i1 llvm.return }

// -----

// expected-error @below {{'llvm.getelementptr' op expected index 1 indexing a struct to be constant}}
llvm.func @f(%a: !llvm.ptr, %i: i32) { %0 = llvm.getelementptr %a[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32)> llvm.return }

// -----

// expected-error @below {{'llvm.getelementptr' op index 1 indexing a struct is out of bounds}}
llvm.func @f(%a: !llvm.ptr, %i: i32) { %0 = llvm.getelementptr %a[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32)> llvm.return }

// -----

// expected-error @below {{'llvm.getelementptr' op type 'i32' cannot be indexed (index #1)}}
llvm.func @f(%a: !llvm.ptr, %i: i32) { %0 = llvm.getelementptr %a[0, 1] : (!llvm.ptr) -> !llvm.ptr, i32 llvm.return }

// -----

// expected-error @below {{custom op 'llvm.extractvalue' position out of bounds: 1}}
llvm.func @f(%a: !llvm.struct<(i32)>) { %0 = llvm.extractvalue %a[1] : !llvm.struct<(i32)> llvm.return }

// -----

// expected-error @below {{custom op 'llvm.extractvalue' expected LLVM IR structure/array type, got: 'i32'}}
llvm.func @f(%a: !llvm.struct<(i32)>) { %0 = llvm.extractvalue %a[0, 0] : !llvm.struct<(i32)> llvm.return }

// -----

// expected-error @below {{'llvm.extractvalue' op Type mismatch: extracting from '!llvm.struct<(i32)>' should produce 'i32' but this op r}}
llvm.func @f(%a: !llvm.struct<(i32)>) { %0 = "llvm.extractvalue"(%a) {position = array<i64: 0>} : (!llvm.struct<(i32)>) -> f32 llvm.return }

// -----

// expected-error @below {{'llvm.insertvalue' op Type mismatch: cannot insert 'f32' into '!llvm.struct<(i32)>'}}
llvm.func @f(%a: !llvm.struct<(i32)>, %x: f32) { %0 = "llvm.insertvalue"(%a, %x) {position = array<i64: 0>} : (!llvm.struct<(i32)>, f32) -> !llvm.struct<(i32)> llvm.return }

// -----

// expected-error @below {{invalid array element type: '!llvm.void'}}
llvm.func @f(!llvm.array<2 x void>)

// -----

// expected-error @below {{invalid LLVM structure element type: '!llvm.void'}}
llvm.func @f(!llvm.struct<(void)>)

// -----

// expected-error @below {{'gpu.launch_func' op expected the closest surrounding module to have the 'gpu.container_module' attribute}}
gpu.module @m {} func.func @f(%i: index) { gpu.launch_func @m::@k blocks in (%i,%i,%i) threads in (%i,%i,%i) return }

// -----

// expected-error @below {{'gpu.launch_func' op kernel container 'm' is undefined}}
module attributes {gpu.container_module} { func.func @f(%i: index) { gpu.launch_func @m::@k blocks in (%i,%i,%i) threads in (%i,%i,%i) return } }

// -----

// expected-error @below {{'gpu.launch_func' op kernel function '@m::@k' is undefined}}
module attributes {gpu.container_module} { gpu.module @m {} func.func @f(%i: index) { gpu.launch_func @m::@k blocks in (%i,%i,%i) threads in (%i,%i,%i) return } }

// -----

// expected-error @below {{'gpu.launch_func' op kernel function is missing the 'gpu.kernel' attribute}}
module attributes {gpu.container_module} { gpu.module @m { llvm.func @k() } func.func @f(%i: index) { gpu.launch_func @m::@k blocks in (%i,%i,%i) threads in (%i,%i,%i) return } }

// -----

// expected-error @below {{expected 'gpu.container_module' attribute to be attached to 'builtin.module'}}
func.func private @f() attributes {gpu.container_module}

// -----

// expected-error @below {{'bufferization.alloc_tensor' op incorrect number of dynamic sizes, has 0, expected 1}}
func.func @f(%t: tensor<?xf32>) { %0 = bufferization.alloc_tensor() : tensor<?xf32> return }

// -----

// expected-error @below {{dynamic sizes not needed when copying a tensor}}
func.func @f(%t: tensor<?xf32>, %i: index) { %0 = bufferization.alloc_tensor(%i) copy(%t) : tensor<?xf32> return }

// -----

// expected-error @below {{'bufferization.to_buffer' op failed to verify that specified tensor and buffer types match}}
func.func @f(%t: tensor<?xf32>) { %0 = bufferization.to_buffer %t : tensor<?xf32> to memref<2xf32> return }

// -----

// expected-error @below {{'linalg.index' op expected parent op with LinalgOp interface}}
func.func @f(%t: index) { %0 = linalg.index 0 : index return }

// -----

// expected-error @below {{'linalg.yield' op expected parent op with LinalgOp interface}}
func.func @f(%t: index) { linalg.yield }

// -----

// expected-error @below {{'linalg.generic' op expected the number of indexing_map (0) to be equal to the number of input/output operands}}
func.func @f(%t: memref<2xf32>) { linalg.generic {indexing_maps = [], iterator_types = []} outs(%t : memref<2xf32>) { ^b(%a: f32): linalg.yield %a : f32 } return }

// -----

// expected-error @below {{'linalg.generic' op expected indexing_map #0 to have 0 dim(s) to match the number of loops}}
func.func @f(%t: memref<2xf32>) { linalg.generic {indexing_maps = [affine_map<(i)->(i)>], iterator_types = []} outs(%t : memref<2xf32>) { ^b(%a: f32): linalg.yield %a : f32 } return }

// -----

// expected-error @below {{'linalg.generic' op unexpected symbols in indexing_map #0}}
func.func @f(%t: memref<2xf32>) { linalg.generic {indexing_maps = [affine_map<(i)[s]->(i)>], iterator_types = ["parallel"]} outs(%t : memref<2xf32>) { ^b(%a: f32): linalg.yield %a : f32 } return }

// -----

// expected-error @below {{'linalg.generic' op expected operand #0 rank (1) to match the result rank of indexing_map (2)}}
func.func @f(%t: memref<2xf32>) { linalg.generic {indexing_maps = [affine_map<(i)->(i,i)>], iterator_types = ["parallel"]} outs(%t : memref<2xf32>) { ^b(%a: f32): linalg.yield %a : f32 } return }

// -----

// expected-error @below {{'linalg.generic' op invalid indexing maps are non-invertible: ((d0, d1) -> (d0))}}
func.func @f(%t: memref<2xf32>) { linalg.generic {indexing_maps = [affine_map<(i,j)->(i)>], iterator_types = ["parallel","parallel"]} outs(%t : memref<2xf32>) { ^b(%a: f32): linalg.yield %a : f32 } return }

// -----

// expected-error @below {{custom op 'linalg.generic' unexpected iterator_type (x)}}
func.func @f(%t: memref<2xf32>) { linalg.generic {indexing_maps = [affine_map<(i)->(i)>], iterator_types = ["x"]} outs(%t : memref<2xf32>) { ^b(%a: f32): linalg.yield %a : f32 } return }

// -----

// expected-error @below {{'linalg.generic' op expected as many non-induction variable region arguments as the number of input/output ope}}
func.func @f(%t: memref<2xf32>) { linalg.generic {indexing_maps = [affine_map<(i)->(i)>], iterator_types = ["parallel"]} outs(%t : memref<2xf32>) { ^b(%a: f32, %b: f32): linalg.yield %a : f32 } return }

// -----

// expected-error @below {{'linalg.yield' op type of yield operand 1 ('i32') doesn't match the element type of the enclosing linalg.gener}}
func.func @f(%t: memref<2xf32>) { linalg.generic {indexing_maps = [affine_map<(i)->(i)>], iterator_types = ["parallel"]} outs(%t : memref<2xf32>) { ^b(%a: i32): linalg.yield %a : i32 } return }

// -----

// expected-error @below {{'linalg.generic' op expected type of bb argument #0 ('i32') to match element or self type of the corresponding}}
func.func @f(%t: memref<2xf32>, %x: f32) { linalg.generic {indexing_maps = [affine_map<(i)->(i)>], iterator_types = ["parallel"]} outs(%t : memref<2xf32>) { ^b(%a: i32): linalg.yield %x : f32 } return }

// -----

// expected-error @below {{'linalg.yield' op expected number of yield values (0) to match the number of inits / outs operands of the encl}}
func.func @f(%t: memref<2xf32>) { linalg.generic {indexing_maps = [affine_map<(i)->(i)>], iterator_types = ["parallel"]} outs(%t : memref<2xf32>) { ^b(%a: f32): linalg.yield } return }

// -----

// expected-error @below {{'linalg.index' op expected dim (1) to be lower than the number of loops (1) of the enclosing LinalgOp}}
func.func @f(%t: memref<2xf32>) { linalg.generic {indexing_maps = [affine_map<(i)->(i)>], iterator_types = ["parallel"]} outs(%t : memref<2xf32>) { ^b(%a: f32): %0 = linalg.index 1 : index linalg.yield %a : f32 } return }

// -----

// expected-error @below {{'linalg.generic' op expected the number of tensor results (0) to be equal to the number of output tensors (1)}}
func.func @f(%t: tensor<2xf32>) { linalg.generic {indexing_maps = [affine_map<(i)->(i)>], iterator_types = ["parallel"]} outs(%t : tensor<2xf32>) { ^b(%a: f32): linalg.yield %a : f32 } return }

// -----

// expected-error @below {{'linalg.generic' op expected type of operand #0 ('tensor<2xf32>') to match type of corresponding result ('tens}}
func.func @f(%t: tensor<2xf32>) { %0 = linalg.generic {indexing_maps = [affine_map<(i)->(i)>], iterator_types = ["parallel"]} outs(%t : tensor<2xf32>) { ^b(%a: f32): linalg.yield %a : f32 } -> tensor<?xf32> return }

// -----

// expected-error @below {{'linalg.generic' op expected to have pure tensor or buffer semantics}}
func.func @f(%t: memref<2xf32>, %u: tensor<2xf32>) { linalg.generic {indexing_maps = [affine_map<(i)->(i)>,affine_map<(i)->(i)>], iterator_types = ["parallel"]} ins(%u : tensor<2xf32>) outs(%t : memref<2xf32>) { ^b(%a: f32, %b: f32): linalg.yield %a : f32 } return }

// -----

// expected-error @below {{'linalg.generic' op inferred input/output operand #1 has shape's dimension #0 to be 3, but found 2}}
func.func @f(%t: memref<2xf32>, %u: memref<3xf32>) { linalg.generic {indexing_maps = [affine_map<(i)->(i)>,affine_map<(i)->(i)>], iterator_types = ["parallel"]} ins(%u : memref<3xf32>) outs(%t : memref<2xf32>) { ^b(%a: f32, %b: f32): linalg.yield %a : f32 } return }

// -----

// expected-error @below {{'linalg.generic' op inferred input/output operand #0 has shape's dimension #0 to be greater than or equal to 4}}
func.func @f(%t: memref<2xf32>, %u: memref<3xf32>) { linalg.generic {indexing_maps = [affine_map<(i)->(i+2)>,affine_map<(i)->(i)>], iterator_types = ["parallel"]} ins(%u : memref<3xf32>) outs(%t : memref<2xf32>) { ^b(%a: f32, %b: f32): linalg.yield %a : f32 } return }

// -----

// expected-error @below {{'linalg.generic' op unexpected result less than 0 at expression #0 in (d0) -> (d0 - 1)}}
func.func @f(%t: memref<2xf32>, %u: memref<3xf32>) { linalg.generic {indexing_maps = [affine_map<(i)->(i-1)>,affine_map<(i)->(i)>], iterator_types = ["parallel"]} ins(%u : memref<3xf32>) outs(%t : memref<2xf32>) { ^b(%a: f32, %b: f32): linalg.yield %a : f32 } return }

// -----

// expected-error @below {{'affine.apply' op mapping must produce one value}}
func.func @f(%t: index) { %0 = affine.apply affine_map<(i)->(i,i)>(%t) return }

// -----

// expected-error @below {{custom op 'affine.apply' dimension or symbol index mismatch}}
func.func @f(%t: index) { %0 = affine.apply affine_map<(i,j)->(i)>(%t) return }

// -----

// expected-error @below {{'affine.min' op operand count and affine map dimension and symbol count must match}}
func.func @f(%t: index) { %0 = affine.min affine_map<(i,j)->(i)>(%t) return }

// -----

// expected-error @below {{'affine.min' op affine map expect at least one result}}
func.func @f(%t: index) { %0 = affine.min affine_map<(i)->()>(%t) return }

// -----

// expected-error @below {{'complex.constant' op requires 'value' to be a complex constant, represented as array of two values}}
func.func @f(%t: index) { %0 = complex.constant [1.0] : complex<f64> return }

// -----

// expected-error @below {{'complex.constant' op requires attribute's element types ('f64', 'f64') to match the element type of the op's}}
func.func @f(%t: index) { %0 = complex.constant [1.0, 2.0] : complex<f32> return }

// -----

// expected-error @below {{'tf_framework.alloc' op `dyn_sizes` count 0 does not match dynamic dimensions count in the result type'memref<}}
func.func @f(%c: !tf_framework.op_kernel_context) { %0 = tf_framework.alloc(%c) : memref<?xi8> return }

// -----

// expected-error @below {{custom op 'linalg.matmul' is unknown: only part of the dialect 'linalg' is supported, and 'linalg.matmul' is n}}
func.func @f() { linalg.matmul return }

// -----

// expected-error @below {{only part of the dialect 'gpu' is supported, and 'gpu.barrier' is not. To keep it as an unknown op, give it in}}
func.func @f() { "gpu.barrier"() : () -> () return }

// -----

// expected-error @below {{only part of the dialect 'llvm' is supported, and its type `token` is not. If this is intended, use --allow-un}}
func.func private @f(!llvm.token)

// -----

// expected-error @below {{only part of the dialect 'gpu' is supported, and its attribute `address_space` is not. If this is intended, us}}
func.func private @f(memref<f32, #gpu.address_space<global>>)
