//! Resources: external ones, and then the data of `dense_resource` attributes.

use std::borrow::Cow;

use relit_ir::{Attr, Name};
use relit_syntax::{ExternalResources, decode_hex};

use super::Writer;
use crate::bytes::Output;
use crate::layout::resource;

/// The key, size and kind of each resource of a group.
type Group = Vec<(Name, usize, u8)>;

impl Writer<'_> {
    /// The sizes of the resources, and their data.
    pub(super) fn resources(&mut self, external: &ExternalResources) -> (Output, Output) {
        let (mut sizes, mut data) = (Output::default(), Output::default());
        sizes.count(external.len());
        for (name, entries) in external {
            let entry = |&(key, value): &(Name, Attr)| {
                let (start, kind) = (data.len(), self.external_value(value, &mut data));
                (key, data.len() - start, kind)
            };
            let group = entries.iter().map(entry).collect();
            sizes.count(self.string(*name));
            self.group(group, &mut sizes);
        }
        let mut group = Group::new();
        for resource in &self.numbering.resources.members {
            let start = data.len();
            if let Some(stored) = resource.blob().get().filter(|_| self.options.keeps_resource_data) {
                blob(stored.alignment, (&*stored.bytes).into(), &mut data);
            }
            group.push((resource.name(), data.len() - start, resource::BLOB));
        }
        if !group.is_empty() {
            sizes.count(self.numbering.dialects.numbers["builtin"]);
            self.group(group, &mut sizes);
        }
        (sizes, data)
    }

    fn group(&mut self, group: Group, sizes: &mut Output) {
        sizes.count(group.len());
        for (key, size, kind) in group {
            sizes.count(self.string(key));
            sizes.count(size);
            sizes.byte(kind);
        }
    }

    /// Writes a value, and returns its kind. A string of hex digits that starts with an alignment is a blob.
    fn external_value(&mut self, value: Attr, data: &mut Output) -> u8 {
        let Some(text) = value.as_name() else {
            data.byte((value.as_bool() == Some(true)).into());
            return resource::BOOL;
        };
        let bytes = decode_hex(text.as_bytes()).unwrap_or_default();
        match bytes.split_first_chunk().map(|(alignment, rest)| (u32::from_le_bytes(*alignment), rest)) {
            Some((alignment, rest)) if alignment.is_power_of_two() && alignment <= LARGEST_ALIGNMENT => {
                blob(alignment, rest.to_vec().into(), data);
                resource::BLOB
            }
            _ => {
                data.count(self.string(text));
                resource::STRING
            }
        }
    }
}

/// No hardware asks for more, and the padding would be written out.
const LARGEST_ALIGNMENT: u32 = 1 << 16;

fn blob(alignment: u32, bytes: Cow<'static, [u8]>, data: &mut Output) {
    let alignment = alignment.clamp(1, LARGEST_ALIGNMENT) as usize;
    data.count(alignment);
    data.count(bytes.len());
    data.align(alignment);
    data.piece(bytes);
}
