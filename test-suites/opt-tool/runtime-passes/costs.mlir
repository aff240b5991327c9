// RUN: opt-tool --tfrt-test-cost-analysis --verify-diagnostics %s

func.func @sizes(%a: tensor<3x?x5xf32>, %any: tensor<*xf32>, %table: tensor<!tf_type.resource>) {
  // An unranked tensor counts as the largest argument.
  // expected-remark@+1 {{Cost: 31}}
  %0 = "tf.AddV2"(%a, %any) : (tensor<3x?x5xf32>, tensor<*xf32>) -> tensor<*xf32>
  // expected-remark@+1 {{Cost: 120}}
  %1 = "tf.LookupTableFindV2"(%table, %a, %a) : (tensor<!tf_type.resource>, tensor<3x?x5xf32>, tensor<3x?x5xf32>) -> tensor<3x?x5xf32>
  // expected-remark@+1 {{Cost: 1}}
  %2 = "tf.Huge"() : () -> tensor<4000000000x4000000000xi8>
  // expected-remark@+1 {{Cost: 9223372036854775807}}
  %3 = "tf.Abs"(%2) : (tensor<4000000000x4000000000xi8>) -> tensor<4000000000x4000000000xi8>
  // expected-remark@+1 {{Cost: 15}}
  return
}

// Ops that look rows up cost what they give.
func.func @lookups(%rows: tensor<1000x4xf32>, %i: tensor<3xi32>) {
  // expected-remark@+1 {{Cost: 8}}
  %0 = "tf.SparseSegmentSum"(%rows, %i, %i) : (tensor<1000x4xf32>, tensor<3xi32>, tensor<3xi32>) -> tensor<2x4xf32>
  // expected-remark@+1 {{Cost: 8}}
  %1 = "tf.SparseSegmentMean"(%rows, %i, %i) : (tensor<1000x4xf32>, tensor<3xi32>, tensor<3xi32>) -> tensor<2x4xf32>
  // expected-remark@+1 {{Cost: 8}}
  %2 = "tf.SparseSegmentSqrtN"(%rows, %i, %i) : (tensor<1000x4xf32>, tensor<3xi32>, tensor<3xi32>) -> tensor<2x4xf32>
  // expected-remark@+1 {{Cost: 4000}}
  return
}
