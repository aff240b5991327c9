//! The rules of the ops that have no definition, which can only go by name.

use super::ShapeRule::{One, Several};
use super::*;

pub fn rule(name: &str) -> Option<ShapeRule> {
    Some(match name {
        "EuclideanNorm" => One(math::reduction),
        "HistogramFixedWidth" => One(math::histogram_fixed_width),
        "DenseBincount" => One(math::dense_bincount),
        "SparseSegmentSumGrad" | "SparseSegmentSumWithNumSegments" => One(math::counted_sparse_segments),
        "UnravelIndex" => One(array::unravel_index),
        "UniqueWithCounts" => Several(array::unique),
        "MaxPoolGradWithArgmax" => One(nn::same_image),
        "Dilation2D" => One(nn::dilation_2d),
        "MaxPoolWithArgmax" => Several(nn::max_pool_with_argmax),
        "DecodeBmp" => One(images::decoded),
        "ResizeArea" | "ResizeBicubic" | "ScaleAndTranslate" => One(images::resize),
        "CropAndResize" => One(images::crop_and_resize),
        "CropAndResizeGradImage" => One(images::crop_and_resize_grad_image),
        "CombinedNonMaxSuppression" => Several(images::combined_non_max_suppression),
        "MatrixLogarithm" | "MatrixSquareRoot" => One(matrices::same_squares),
        "MatrixDeterminant" => One(matrices::matrix_determinant),
        "MatrixSolveLs" => One(matrices::matrix_solve),
        "MatrixDiagPart" => One(matrices::matrix_diag_part),
        "MatrixDiagPartV2" => One(matrices::diagonals),
        "LogMatrixDeterminant" => Several(matrices::log_matrix_determinant),
        "Lu" => Several(matrices::lu),
        "Eig" => Several(matrices::eig),
        "DecodeRaw" => One(sparse::decode_raw),
        "Substr" => One(sparse::substr),
        "RaggedTensorToTensor" => One(sparse::ragged_tensor_to_tensor),
        "DecodeCSV" => Several(sparse::decode_csv),
        "RaggedTensorToVariant" => Several(sparse::ragged_tensor_to_variant),
        "SparseSegmentMeanGradV2" | "SparseSegmentSqrtNGradV2" | "SparseSegmentSumGradV2" => {
            Several(sparse::sparse_segment_gradient)
        }
        "UnicodeDecode" | "UnicodeDecodeWithOffsets" => Several(sparse::unicode_decode),
        "StatelessParameterizedTruncatedNormal" => One(|node| node.as_shape(0)),
        _ if name.starts_with("StatelessRandomGet") => return None,
        _ if name.starts_with("StatelessRandom") || name.starts_with("StatelessTruncated") => {
            One(|node| node.as_shape(0))
        }
        _ if name.trim_end_matches(['V', '2', '3', '4']).ends_with("Dataset") => One(|_| Some(Vec::new())),
        _ => return None,
    })
}
