//! Encodings that a table can give: a code, and then a field for each parameter.

use relit_hlo::vhlo;
use relit_ir::def::EnumStorage;
use relit_ir::{Attr, AttrKind, Entity, Type, TypeKind, require};

use super::{Decoder, Encoder, Token, builtin_attrs};
use crate::Fallible;
use crate::read::Kind;

/// How a parameter is stored. `Some` text is the mnemonic that an attribute must have.
#[derive(Clone, Copy)]
pub enum Field {
    Signed,
    Unsigned,
    /// Unit if it is absent.
    OptionalUnsigned,
    Ints,
    /// A list whose first member is stored apart.
    FirstAndInts,
    Bool,
    BoolByte,
    Double,
    Doubles,
    Text,
    Type,
    Types,
    Attr(Option<&'static str>),
    Attrs(Option<&'static str>),
    Names,
    /// Unit if it is absent, with a flag in the number.
    Optional(Option<&'static str>),
    /// The same, with the flag before the number.
    Flagged(Option<&'static str>),
    /// An empty array, which takes no room.
    NoAttrs,
    /// All the parameters, as one list.
    AllTypes,
    AllAttrs,
    /// All the parameters, which are vhlo's strings and their values in turn.
    AllPairs,
    /// The value of an enum.
    Case,
    /// A vhlo type, and then a builtin integer or dense constant of the type that it stands for.
    VersionedInteger,
    VersionedDense,
    /// A vhlo type and a float, which are the second parameter and the first.
    VersionedFloat,
}

/// A mnemonic may have several rows. The first that its parameters fit is written.
pub struct Row {
    pub code: u64,
    pub mnemonic: &'static str,
    pub fields: &'static [Field],
    /// The parameter of each field, if they are not in order.
    pub order: &'static [usize],
}

fn mnemonic_and_params(entity: Entity) -> Option<(&'static str, &'static [Attr])> {
    match entity {
        Entity::Type(ty) => match ty.kind() {
            TypeKind::Dialect { def, params } => Some((def.mnemonic, params)),
            _ => None,
        },
        Entity::Attr(attr) => match attr.kind() {
            AttrKind::Dialect { def, params, .. } => Some((def.mnemonic, params)),
            AttrKind::Enum(def, _) => Some((enum_mnemonic(def.storage)?, &[])),
            _ => None,
        },
        Entity::Location(_) => None,
    }
}

fn enum_mnemonic(storage: EnumStorage) -> Option<&'static str> {
    match storage {
        EnumStorage::Bracketed(mnemonic) | EnumStorage::Keyword(mnemonic) => Some(mnemonic),
        EnumStorage::Int(_) | EnumStorage::String => None,
    }
}

pub fn encode(rows: impl Iterator<Item = &'static Row>, entity: Entity, out: &mut Encoder) -> Option<()> {
    let (mnemonic, params) = mnemonic_and_params(entity)?;
    rows.filter(|row| row.mnemonic == mnemonic).find_map(|row| {
        *out = Encoder::default();
        out.number(row.code);
        match (row.fields, entity) {
            ([Field::Case], Entity::Attr(attr)) => {
                let AttrKind::Enum(_, value) = attr.kind() else { return None };
                out.number(*value)
            }
            ([Field::AllTypes], _) => {
                out.types(&params.iter().map(|param| param.as_type()).collect::<Option<Vec<_>>>()?)
            }
            ([Field::AllAttrs], _) => out.list(params.iter().copied(), Encoder::attr),
            ([Field::AllPairs], _) => out.list(params.chunks(2), |out, pair| out.attr(pair[0]).attr(pair[1])),
            ([Field::VersionedFloat], _) => out.ty(params[1].as_type()?).float(params[0].as_float()?),
            (fields, _) => {
                require(fields.len() == params.len())?;
                let param = |at: usize| params[row.order.get(at).copied().unwrap_or(at)];
                return fields.iter().enumerate().try_for_each(|(at, &field)| write_field(field, param(at), out));
            }
        };
        Some(())
    })
}

fn write_field(field: Field, param: Attr, out: &mut Encoder) -> Option<()> {
    let present = Some(param).filter(|param| !param.is_unit());
    match field {
        Field::Signed => out.signed(param.as_i64()?),
        Field::Unsigned => out.number(param.as_i64()? as u64),
        Field::OptionalUnsigned if present.is_none() => out.number(0),
        Field::OptionalUnsigned => out.number((param.as_i64()? as u64) << 1 | 1),
        Field::Ints => out.ints(&param.read::<Vec<i64>>()?),
        Field::FirstAndInts => {
            param.read::<Vec<i64>>()?.split_first().map(|(&first, rest)| out.signed(first).ints(rest))?
        }
        Field::Bool => out.number(param.as_bool()?.into()),
        Field::BoolByte => out.token(Token::Byte(param.as_bool()?.into())),
        Field::Double => out.double(param.as_f64()?),
        Field::Doubles => out.list(param.read::<Vec<f64>>()?, Encoder::double),
        Field::Text => out.string(param.as_name()?),
        Field::Type => out.ty(param.as_type()?),
        Field::Types => out.types(&param.read::<Vec<Type>>()?),
        Field::Attr(_) => out.attr(param),
        Field::Attrs(_) | Field::Names => out.list(param.as_array()?.iter().copied(), Encoder::attr),
        Field::Optional(_) => out.optional_attr(present),
        Field::Flagged(_) => present.into_iter().fold(out.number(present.is_some().into()), Encoder::attr),
        Field::NoAttrs => return require(param.as_array()?.is_empty()),
        Field::VersionedInteger => out.ty(vhlo::versioned_type(param.ty()?)?).int(param.as_int()?),
        Field::VersionedDense => out.ty(vhlo::versioned_type(param.ty()?)?).blob(param.as_dense()?.raw()),
        Field::AllTypes | Field::AllAttrs | Field::AllPairs | Field::Case | Field::VersionedFloat => return None,
    };
    Some(())
}

pub fn decode(
    mut rows: impl Iterator<Item = &'static Row>,
    dialect: &str,
    kind: Kind,
    code: u64,
    from: &mut Decoder,
) -> Fallible<Option<Entity>> {
    let Some((row, dialect)) = rows.find(|row| row.code == code).zip(from.tables.registry().dialect(dialect)) else {
        return Ok(None);
    };
    let params = match row.fields {
        [Field::Case] => {
            let Some(def) = dialect.enums.iter().find(|def| enum_mnemonic(def.storage) == Some(row.mnemonic)) else {
                return Ok(None);
            };
            let value = from.number()?;
            let case = def.cases.iter().find(|case| case.1 == value).map(|_| def.attr(value).into());
            return from.expect(case, format_args!("a case of '{}'", row.mnemonic)).map(Some);
        }
        [Field::AllTypes] => from.list(|from| from.ty().map(Attr::from))?,
        [Field::AllAttrs] => from.list(Decoder::attr)?,
        [Field::AllPairs] => from.list(|from| Ok([attr_named(Some("string_v1"), from)?, from.attr()?]))?.concat(),
        [Field::VersionedFloat] => {
            let (versioned, ty) = versioned_type(from)?;
            vec![builtin_attrs::float(ty, from)?, versioned.into()]
        }
        fields => {
            let mut params = vec![Attr::unit(); fields.len()];
            for (at, &field) in fields.iter().enumerate() {
                params[row.order.get(at).copied().unwrap_or(at)] = read_field(field, from)?;
            }
            params
        }
    };
    let defs = if kind == Kind::Type { dialect.types } else { dialect.attrs };
    Ok(defs.iter().find(|def| def.mnemonic == row.mnemonic).map(|def| match kind {
        Kind::Type => Type::dialect(def, params).into(),
        Kind::Attr => Attr::dialect(def, params).into(),
    }))
}

/// A vhlo type, and the one that it stands for.
fn versioned_type(from: &mut Decoder) -> Fallible<(Type, Type)> {
    let ty = from.ty()?;
    Ok((ty, from.expect(vhlo::unversioned_type(ty), "a valid type")?))
}

fn attr_named(mnemonic: Option<&str>, from: &mut Decoder) -> Fallible<Attr> {
    from.attr().and_then(|attr| check_name(attr, mnemonic, from))
}

fn check_name(attr: Attr, mnemonic: Option<&str>, from: &Decoder) -> Fallible<Attr> {
    let Some(wanted) = mnemonic else { return Ok(attr) };
    let fits = mnemonic_and_params(attr.into()).is_some_and(|(found, _)| found == wanted);
    from.expect(fits.then_some(attr), format_args!("an attribute '{wanted}'"))
}

fn read_field(field: Field, from: &mut Decoder) -> Fallible<Attr> {
    Ok(match field {
        Field::Signed => Attr::i64(from.signed()?),
        Field::Unsigned => Attr::i64(from.number()? as i64),
        Field::OptionalUnsigned => match from.cursor.flagged()? {
            (number, true) => Attr::i64(number as i64),
            (_, false) => Attr::unit(),
        },
        Field::Ints => Attr::i64_array(&from.ints()?),
        Field::FirstAndInts => Attr::i64_array(&[vec![from.signed()?], from.ints()?].concat()),
        Field::Bool => Attr::bool(from.number()? != 0),
        Field::BoolByte => Attr::bool(from.cursor.byte()? != 0),
        Field::Double => Attr::f64(from.double()?),
        Field::Doubles => Attr::array(from.list(Decoder::double)?.into_iter().map(Attr::f64)),
        Field::Text => Attr::string(from.string()?),
        Field::Type => from.ty()?.into(),
        Field::Types => Attr::array(from.types()?),
        Field::Attr(mnemonic) => attr_named(mnemonic, from)?,
        Field::Attrs(mnemonic) => Attr::array(from.list(|from| attr_named(mnemonic, from))?),
        Field::Names => Attr::array(from.list(Decoder::name)?),
        Field::Optional(mnemonic) => {
            from.optional_attr()?.map_or(Ok(Attr::unit()), |attr| check_name(attr, mnemonic, from))?
        }
        Field::Flagged(mnemonic) if from.number()? != 0 => attr_named(mnemonic, from)?,
        Field::Flagged(_) => Attr::unit(),
        Field::NoAttrs => Attr::array::<Attr>([]),
        Field::VersionedInteger => builtin_attrs::integer(versioned_type(from)?.1, from)?,
        Field::VersionedDense => builtin_attrs::dense(versioned_type(from)?.1, from)?,
        Field::AllTypes | Field::AllAttrs | Field::AllPairs | Field::Case | Field::VersionedFloat => {
            unreachable!("such a field is alone in its row")
        }
    })
}
