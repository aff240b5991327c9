// RUN: rm -rf %t && mkdir -p %t/model/assets && cd %t
// RUN: printf 'yes\r\nno\r\npeut-\303\252tre\r\n' > words.txt && printf 'a\n\nb' > gaps.txt
// RUN: opt-tool %s --tf-init-text-file-to-import | FileCheck %s
// RUN: mv words.txt gaps.txt model/assets
// RUN: opt-tool %s --tf-init-text-file-to-import=tf-saved-model-dir=model | FileCheck %s
// RUN: not opt-tool %s --tf-init-text-file-to-import 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING: error: {{.*}} failed to open vocabulary file (words.txt): {{.*}} No such file

// RUN: sed 's/words.txt/%%FILE_PLACEHOLDER/; /^  .*%%gaps/d' %s | opt-tool --tf-init-text-file-to-import-test | FileCheck %s --check-prefix=SAMPLE
// RUN: sed 's/words.txt/tokens.txt/; /^  .*%%gaps/d' %s | opt-tool --tf-init-text-file-to-import-saved-model-test | FileCheck %s --check-prefix=SAMPLE
// SAMPLE: dense<["apple", "banana", "grape"]>

!s = tensor<!tf_type.string>
!t = tensor<!tf_type.resource>

// CHECK-DAG: %[[WORDS:.*]] = arith.constant dense<["yes", "no", "peut-\C3\AAtre"]>
// CHECK-DAG: %[[NUMBERS:.*]] = arith.constant dense<[5, 6, 7]>
// CHECK-DAG: %[[FIRST:.*]] = arith.constant dense<"yes"> : tensor<1x
// CHECK:     "tf.LookupTableImportV2"(%arg0, %[[WORDS]], %[[NUMBERS]])
// CHECK:     "tf.LookupTableImportV2"(%arg0, %[[FIRST]],
// What TensorFlow would fail on stays, as does a table of columns.
// CHECK-COUNT-3: "tf.InitializeTableFromTextFileV2"
func.func @fill(%table: !t) {
  %words = "tf.Const"() {value = dense<"words.txt"> : !s} : () -> !s
  %gaps = "tf.Const"() {value = dense<"gaps.txt"> : !s} : () -> !s
  "tf.InitializeTableFromTextFileV2"(%table, %words) {key_index = -2, value_index = -1, offset = 5} : (!t, !s) -> ()
  "tf.InitializeTableFromTextFileV2"(%table, %words) {key_index = -2, value_index = -1, vocab_size = 1} : (!t, !s) -> ()
  "tf.InitializeTableFromTextFileV2"(%table, %words) {key_index = -2, value_index = -1, vocab_size = 4} : (!t, !s) -> ()
  "tf.InitializeTableFromTextFileV2"(%table, %gaps) {key_index = -2, value_index = -1} : (!t, !s) -> ()
  "tf.InitializeTableFromTextFileV2"(%table, %words) {key_index = 0, value_index = 1} : (!t, !s) -> ()
  return
}
