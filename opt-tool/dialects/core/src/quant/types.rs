//! Quantized types as Rust values.
//!
//! Every such type has the same first parameters: its storage type, its signedness and range, and its expressed type.
//! Scales and zero points follow as two packed arrays, so a type with thousands of them is still a few allocations.

use relit_ir::{Attr, AttrKind, Float, FloatFormat, Int, Shape, Type};

use super::{ANY_TYPE, CALIBRATED_TYPE, UNIFORM_TYPE};

/// The integers that hold quantized values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Storage {
    /// Signless for `i8` and `u8`. The spellings `si8` and `ui8` keep their sign, and so are different types.
    pub ty: Type,
    pub is_signed: bool,
    pub min: i64,
    pub max: i64,
}

impl Storage {
    pub const MAX_WIDTH: u32 = 32;

    /// The full range of signless integers of this width.
    pub fn new(width: u32, is_signed: bool) -> Storage {
        let (min, max) = Storage::limits(width, is_signed);
        Storage { ty: Type::int(width), is_signed, min, max }
    }

    /// The least and greatest integer of `width` bits.
    pub fn limits(width: u32, is_signed: bool) -> (i64, i64) {
        let count = 1i64 << width.min(62);
        if is_signed { (-count / 2, count / 2 - 1) } else { (0, count - 1) }
    }

    /// The same without its least value, as in `i8<-127:127>`.
    pub fn narrowed(self) -> Storage {
        Storage { min: self.min + 1, ..self }
    }

    pub fn width(self) -> u32 {
        self.ty.bit_width().unwrap_or(0)
    }

    pub fn has_full_range(self) -> bool {
        (self.min, self.max) == Storage::limits(self.width(), self.is_signed)
    }
}

/// Which elements of a tensor share a scale and zero point.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Granularity {
    PerTensor,
    /// Those at the same index along this axis.
    PerAxis(i64),
    SubChannel(Blocks),
}

/// The blocks of a sub-channel type. An axis that is not listed is one block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Blocks {
    pub axes: Shape,
    /// The size of a block along each of `axes`.
    pub sizes: Shape,
    /// The shape of the scales and zero points, which are in row-major order.
    pub counts: Shape,
}

/// A `!quant.uniform`, `!quant.any` or `!quant.calibrated` type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Quantized(Type);

const STORAGE_TYPE: usize = 0;
const STORAGE_RANGE: usize = 1;
const EXPRESSED: usize = 2;
/// Holds the range of a calibrated type.
const SCALES: usize = 3;
const ZERO_POINTS: usize = 4;
const GRANULARITY: usize = 5;

/// Making quantized types. Nothing is checked until [`Quantized::checked`].
impl Quantized {
    pub fn per_tensor(storage: Storage, expressed: Type, scale: f64, zero_point: i64) -> Quantized {
        Quantized::uniform(storage, expressed, &[scale], &[zero_point], Granularity::PerTensor)
    }

    pub fn per_axis(storage: Storage, expressed: Type, scales: &[f64], zero_points: &[i64], axis: i64) -> Quantized {
        Quantized::uniform(storage, expressed, scales, zero_points, Granularity::PerAxis(axis))
    }

    /// A sub-channel type holds its scales in the expressed type and its zero points in the storage type.
    pub fn uniform(
        storage: Storage,
        expressed: Type,
        scales: &[f64],
        zero_points: &[i64],
        granularity: Granularity,
    ) -> Quantized {
        let parameters = match granularity {
            Granularity::PerTensor => [Attr::f64_array(scales), Attr::i64_array(zero_points), Attr::unit()],
            Granularity::PerAxis(axis) => [Attr::f64_array(scales), Attr::i64_array(zero_points), Attr::i64(axis)],
            Granularity::SubChannel(Blocks { axes, sizes, counts }) => {
                let format = expressed.as_float().unwrap_or(FloatFormat::F64);
                let rounded: Vec<_> = scales.iter().map(|&scale| Float::from_f64(format, scale).to_f64()).collect();
                let wrap = |&point: &i64| Int::new(storage.width(), point).resize(64, storage.is_signed).to_i64();
                let wrapped = Attr::int_array(Type::i64(), zero_points.iter().map(wrap));
                [Attr::f64_array(&rounded), wrapped, Attr::array([axes, sizes, counts].map(|it| Attr::i64_array(&it)))]
            }
        };
        Quantized(Type::dialect(&UNIFORM_TYPE, [common(storage, Some(expressed)), parameters].concat()))
    }

    pub fn any(storage: Storage, expressed: Option<Type>) -> Quantized {
        Quantized(Type::dialect(&ANY_TYPE, common(storage, expressed)))
    }

    /// Floats that were seen to lie between `min` and `max`. Its storage type is `none`.
    pub fn calibrated(expressed: Type, min: f64, max: f64) -> Quantized {
        let storage = Storage { ty: Type::none(), is_signed: false, min: 0, max: 0 };
        let params = [&common(storage, Some(expressed))[..], &[Attr::f64_array(&[min, max])]].concat();
        Quantized(Type::dialect(&CALIBRATED_TYPE, params))
    }

    pub fn with_storage(self, storage: Storage) -> Quantized {
        self.with_params(STORAGE_TYPE, &common(storage, self.expressed()))
    }

    /// A per-axis type along another axis. Any other type is returned as it is.
    pub fn with_axis(self, axis: i64) -> Quantized {
        if self.axis().is_some() { self.with_params(GRANULARITY, &[Attr::i64(axis)]) } else { self }
    }

    fn with_params(self, first: usize, new: &[Attr]) -> Quantized {
        let mut params = self.params().to_vec();
        params[first..first + new.len()].copy_from_slice(new);
        Quantized(Type::dialect(self.0.def().unwrap_or(&ANY_TYPE), params))
    }

    /// This type if the parser would accept it, or else why not.
    pub fn checked(self) -> Result<Quantized, String> {
        if let Some((min, max)) = self.calibrated_range() {
            let illegal = || format!("illegal min and max: ({}:{})", scientific(min), scientific(max));
            return if max <= min { Err(illegal()) } else { Ok(self) };
        }
        let storage @ Storage { min, max, .. } = self.storage();
        if !(1..=Storage::MAX_WIDTH).contains(&storage.width()) {
            return Err(format!("illegal storage type size: {}", storage.width()));
        }
        let (least, greatest) = Storage::limits(storage.width(), storage.is_signed);
        if max <= min || min < least || max > greatest {
            return Err(format!("illegal storage min and storage max: ({min}:{max})"));
        }
        let Some(expressed) = self.expressed() else { return Ok(self) };
        let format = expressed.as_float().ok_or("expressed type must be floating point")?;
        let (scales, zero_points) = (self.scales().len(), self.zero_points().len());
        if scales != zero_points {
            return Err(format!("illegal number of scales and zeroPoints: {scales}, {zero_points}"));
        }
        let check_axis =
            |&axis: &i64| if axis < 0 { Err(format!("illegal quantized dimension: {axis}")) } else { Ok(()) };
        match self.granularity() {
            Some(Granularity::PerAxis(axis)) => check_axis(&axis)?,
            Some(Granularity::SubChannel(blocks)) => {
                blocks.axes.iter().try_for_each(check_axis)?;
                if let Some(size) = blocks.sizes.iter().find(|&&size| size <= 0) {
                    return Err(format!("illegal block size: {size}"));
                }
            }
            _ => {}
        }
        self.scales().try_for_each(scale_check(format))?;
        Ok(self)
    }
}

/// Reading quantized types.
impl Quantized {
    /// `ty` itself, if it is quantized.
    pub fn new(ty: Type) -> Option<Quantized> {
        (ty.def()?.dialect == UNIFORM_TYPE.dialect).then_some(Quantized(ty))
    }

    /// The quantized type of a scalar, or of the elements of a container.
    pub fn of(ty: Type) -> Option<Quantized> {
        Quantized::new(ty.element())
    }

    pub fn ty(self) -> Type {
        self.0
    }

    pub(super) fn params(self) -> &'static [Attr] {
        self.0.def().and_then(|def| self.0.params(def)).unwrap_or_default()
    }

    pub fn storage(self) -> Storage {
        let (params, range) = (self.params(), words(self.params()[STORAGE_RANGE]));
        let [is_signed, min, max] = [0, 1, 2].map(|at| i64::from_le_bytes(range[at]));
        Storage { ty: params[STORAGE_TYPE].as_type().unwrap_or_else(Type::none), is_signed: is_signed != 0, min, max }
    }

    pub fn is_signed(self) -> bool {
        self.storage().is_signed
    }

    /// The bits of the storage type.
    pub fn width(self) -> u32 {
        self.storage().width()
    }

    /// The float type that the values stand for. Only `!quant.any` can lack one.
    pub fn expressed(self) -> Option<Type> {
        self.params()[EXPRESSED].as_type()
    }

    /// Whether it has scales and zero points, of whatever granularity.
    pub fn is_uniform(self) -> bool {
        self.0.is(&UNIFORM_TYPE)
    }

    pub fn is_per_tensor(self) -> bool {
        self.uniform_param(GRANULARITY).is_some_and(Attr::is_unit)
    }

    pub fn is_per_axis(self) -> bool {
        self.axis().is_some()
    }

    /// The quantized dimension of a per-axis type.
    pub fn axis(self) -> Option<i64> {
        self.uniform_param(GRANULARITY)?.as_i64()
    }

    /// The blocks of a sub-channel type.
    pub fn blocks(self) -> Option<Blocks> {
        let lists = self.uniform_param(GRANULARITY)?.as_array()?;
        let [axes, sizes, counts] =
            [0, 1, 2].map(|at| words(lists[at]).iter().copied().map(i64::from_le_bytes).collect());
        Some(Blocks { axes, sizes, counts })
    }

    /// `None` unless the type is uniform.
    pub fn granularity(self) -> Option<Granularity> {
        let per_tensor = self.is_per_tensor().then_some(Granularity::PerTensor);
        per_tensor.or(self.axis().map(Granularity::PerAxis)).or_else(|| self.blocks().map(Granularity::SubChannel))
    }

    /// The one scale and zero point of a per-tensor type.
    pub fn scale_and_zero_point(self) -> Option<(f64, i64)> {
        self.scales().zip(self.zero_points()).next().filter(|_| self.is_per_tensor())
    }

    /// All scales: one for a per-tensor type, and none unless the type is uniform.
    pub fn scales(self) -> impl ExactSizeIterator<Item = f64> + Clone {
        self.uniform_param(SCALES).map_or(&[][..], words).iter().copied().map(f64::from_le_bytes)
    }

    /// The zero point of each scale.
    pub fn zero_points(self) -> impl ExactSizeIterator<Item = i64> + Clone {
        self.uniform_param(ZERO_POINTS).map_or(&[][..], words).iter().copied().map(i64::from_le_bytes)
    }

    /// The least and greatest value of a calibrated type.
    pub fn calibrated_range(self) -> Option<(f64, f64)> {
        let range = words(self.0.params(&CALIBRATED_TYPE)?[SCALES]);
        Some((f64::from_le_bytes(range[0]), f64::from_le_bytes(range[1])))
    }

    /// A quantized scalar or container type, with the storage type in place of the quantized one.
    /// A calibrated type has none.
    pub fn to_storage_type(ty: Type) -> Option<Type> {
        let stored = Quantized::of(ty)?.storage().ty;
        (stored != Type::none()).then(|| ty.with_element(stored))
    }

    /// A quantized scalar or container type, with the expressed type in place of the quantized one.
    pub fn to_expressed_type(ty: Type) -> Option<Type> {
        Some(ty.with_element(Quantized::of(ty)?.expressed()?))
    }

    fn uniform_param(self, at: usize) -> Option<Attr> {
        Some(self.0.params(&UNIFORM_TYPE)?[at])
    }

    /// The type with these parameters, as a printer is given them.
    pub(super) fn from_params(def: &'static relit_ir::def::ParamDef, params: &[Attr]) -> Quantized {
        Quantized(Type::dialect(def, params))
    }
}

impl From<Quantized> for Type {
    fn from(quantized: Quantized) -> Type {
        quantized.0
    }
}

fn common(storage: Storage, expressed: Option<Type>) -> [Attr; 3] {
    let range = Attr::i64_array(&[storage.is_signed.into(), storage.min, storage.max]);
    [storage.ty.into(), range, expressed.map_or_else(Attr::unit, Attr::from)]
}

/// The elements of an `array<i64>` or `array<f64>`.
fn words(array: Attr) -> &'static [[u8; 8]] {
    match array.kind() {
        AttrKind::DenseArray { bytes, .. } => bytes.as_chunks().0,
        _ => &[],
    }
}

/// Tests that a scale is positive and within the range of `format`.
pub(super) fn scale_check(format: FloatFormat) -> impl Fn(f64) -> Result<(), String> {
    let (least, greatest) = (Float::from_bits(format, 1).to_f64(), Float::largest(format, false).to_f64());
    move |scale| {
        if scale < least || scale > greatest {
            let [scale, least, greatest] = [scale, least, greatest].map(scientific);
            return Err(format!("scale {scale} out of expressed type range [{least}, {greatest}]"));
        }
        Ok(())
    }
}

/// A number as C's `%e` writes it.
pub fn scientific(number: f64) -> String {
    let text = format!("{number:.6e}");
    match text.split_once('e').and_then(|(digits, exponent)| Some((digits, exponent.parse::<i32>().ok()?))) {
        Some((digits, exponent)) => format!("{digits}e{exponent:+03}"),
        None => text.replace("inf", "INF"),
    }
}
