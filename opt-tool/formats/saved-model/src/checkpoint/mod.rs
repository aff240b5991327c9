//! The values of a model's variables: an index of tensors by name, and shards that hold their bytes.

mod slices;
mod table;

use relit_graphdef::import::{ImportOptions, Result, constant_of_bytes, tensor_type};
use relit_ir::{Attr, Map, Name, Type};
use relit_protobuf::MessageRef;
use relit_tensorflow_dialects::tf_type;
pub use slices::Slice;

use crate::Files;
use crate::schema::{BUNDLE_ENTRY, BUNDLE_HEADER};

/// What the paths of a checkpoint's files start with.
pub const PREFIX: &str = "variables/variables";
const INDEX_FILE: &str = "variables/variables.index";

/// Nothing is read before a tensor is asked for, since a model without variables needs no checkpoint.
pub struct Checkpoint<'a> {
    files: Files<'a>,
    options: ImportOptions<'a>,
    index: Option<Map<Vec<u8>, &'a [u8]>>,
}

/// The elements of a tensor as they are saved.
enum Data<'a> {
    Numbers(&'a [u8]),
    Strings(Vec<&'a [u8]>),
}

impl<'a> Checkpoint<'a> {
    pub fn new(files: Files<'a>, options: ImportOptions<'a>) -> Checkpoint<'a> {
        Checkpoint { files, options, index: None }
    }

    /// The tensor called `name`, or a slice of it.
    pub fn tensor(&mut self, name: Name, slice: Option<&Slice>) -> Result<Attr> {
        self.read_tensor(name, slice).map_err(|why| format!("cannot read '{name}' from the checkpoint: {why}"))
    }

    fn file(&self, path: &str) -> Result<&'a [u8]> {
        let found = self.files.iter().find(|(name, _)| *name == path);
        found.map(|&(_, content)| content).ok_or_else(|| format!("the model has no file '{path}'"))
    }

    fn lookup(&mut self, key: &[u8]) -> Result<&'a [u8]> {
        if self.index.is_none() {
            self.index = Some(table::read(self.file(INDEX_FILE)?).map_err(|why| format!("'{INDEX_FILE}': {why}"))?);
        }
        let found = self.index.as_ref().and_then(|index| index.get(key));
        found.copied().ok_or_else(|| format!("'{INDEX_FILE}' does not list it"))
    }

    fn entry(&mut self, key: &[u8]) -> Result<(MessageRef<'a>, Type)> {
        let entry = BUNDLE_ENTRY.read(self.lookup(key)?)?;
        let ty = tensor_type(entry.int("dtype"), entry.message("shape"))?;
        if ty.element_count().is_none() {
            return Err(format!("a tensor cannot have the type {ty}"));
        }
        Ok((entry, ty))
    }

    fn read_tensor(&mut self, name: Name, slice: Option<&Slice>) -> Result<Attr> {
        let (entry, ty) = self.entry(name.as_bytes())?;
        let shape = ty.shape().unwrap_or_default();
        let wanted = slice.map_or(Some(Slice::whole(shape)), |slice| slice.within(shape));
        let wanted = wanted.ok_or_else(|| format!("the slice that is asked for does not lie within its {ty}"))?;
        let mut parts = Vec::new();
        if !entry.has("slices") {
            parts.push((Slice::whole(shape), self.data(entry, ty)?));
        }
        for saved in entry.messages("slices").map(Slice::read) {
            let place = saved.within(shape).ok_or("one of its slices lies outside it")?;
            if place == wanted || place.overlap(&wanted).is_some() {
                let (entry, _) = self.entry(&saved.key(name.as_bytes()))?;
                parts.push((place.clone(), self.data(entry, ty.with_shape(&place.shape()))?));
            }
        }
        let ty = ty.with_shape(&wanted.shape());
        match &parts[..] {
            [(place, Data::Numbers(bytes))] if *place == wanted => constant_of_bytes(ty, bytes, &self.options),
            _ if tf_type::is_string(ty) => {
                Ok(Attr::dense_strings(ty, assemble(&wanted, &parts)?.into_iter().map(Name::new).collect()))
            }
            _ => constant_of_bytes(ty, &assemble(&wanted, &parts)?.concat(), &self.options),
        }
    }

    /// The data of an entry, whose checksum is right.
    fn data(&mut self, entry: MessageRef, ty: Type) -> Result<Data<'a>> {
        let header = BUNDLE_HEADER.read(self.lookup(b"")?)?;
        if header.int("endianness") != 0 {
            return Err("it was written on a big-endian machine".into());
        }
        let path = format!("{PREFIX}.data-{:05}-of-{:05}", entry.int("shard_id"), header.int("num_shards"));
        let (shard, number) = (self.file(&path)?, |field| usize::try_from(entry.int(field)).ok());
        let bytes = number("offset").and_then(|offset| shard.get(offset..)?.get(..number("size")?));
        let bytes = bytes.ok_or_else(|| format!("'{path}' is truncated"))?;
        let (data, checksum) = if tf_type::is_string(ty) {
            strings(bytes, ty.element_count().unwrap_or(0)).ok_or_else(|| format!("'{path}' is damaged"))?
        } else if tf_type::is_variant(ty) || tf_type::is_resource(ty) {
            return Err(format!("a constant cannot hold its {ty}"));
        } else {
            (Data::Numbers(bytes), crc32c::crc32c(bytes))
        };
        if i64::from(table::masked(checksum)) != entry.int("crc32c") {
            return Err(format!("its checksum is wrong, so '{path}' is damaged"));
        }
        Ok(data)
    }
}

/// The lengths come first, then a checksum of those, then the bytes. The whole checksum takes each length as 32 bits.
fn strings(mut rest: &[u8], count: i64) -> Option<(Data<'_>, u32)> {
    let lengths: Vec<usize> = (0..count).map(|_| table::size(&mut rest)).collect::<Option<_>>()?;
    let words: Vec<u8> = lengths.iter().flat_map(|&length| (length as u32).to_le_bytes()).collect();
    let checksum = crc32c::crc32c_append(crc32c::crc32c(&words), rest);
    rest.split_off(..4)?;
    let strings = lengths.into_iter().map(|length| rest.split_off(..length)).collect::<Option<_>>()?;
    Some((Data::Strings(strings), checksum))
}

/// Each element of `wanted`, from the saved part that has it.
fn assemble<'a>(wanted: &Slice, parts: &[(Slice, Data<'a>)]) -> Result<Vec<&'a [u8]>> {
    let mut found = Vec::new();
    for (place, data) in parts {
        let Some(shared) = place.overlap(wanted) else { continue };
        let count = place.shape().iter().product::<i64>() as usize;
        let element = |at: usize| match data {
            Data::Strings(strings) => Some(strings[at]),
            Data::Numbers(bytes) => bytes.chunks_exact(std::num::NonZero::new(bytes.len() / count)?.get()).nth(at),
        };
        for (to, from) in wanted.positions(&shared).zip(place.positions(&shared)) {
            found.push((to, element(from).ok_or("one of its slices lacks data")?));
        }
    }
    found.sort_by_key(|&(position, _)| position);
    let count = wanted.shape().iter().product::<i64>() as usize;
    if !found.iter().map(|&(position, _)| position).eq(0..count) {
        return Err("its slices overlap, or leave a gap".into());
    }
    Ok(found.into_iter().map(|(_, element)| element).collect())
}
