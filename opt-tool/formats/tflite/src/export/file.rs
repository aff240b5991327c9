//! Where a model's data goes in its file: the FlatBuffer, then constants if they are outside it, then the bytecode of
//! NPUs, then the appendix.

use relit_ir::{Map, Set};

use super::{Bytes, Exporter};
use crate::flat::{self, Item, Table};
use crate::{DATA_ALIGNMENT, Fallible, IDENTIFIER, appendix, dispatch, numbering};

/// The metadata of a model whose constants follow its FlatBuffer.
const OUTSIDE: (&str, &str) = ("buffer_location", "outside flatbuffers");

impl Exporter<'_> {
    /// The file for `model`, which still lacks its codes, buffers and metadata.
    pub(super) fn serialize(
        mut self,
        mut model: Table<'static>,
        mut metadata: Vec<(&'static [u8], Bytes)>,
        note: &Table<'static>,
        keeps_numbering: bool,
    ) -> Fallible<Vec<Bytes>> {
        /// More than a buffer or an entry of the metadata takes beside its data.
        const OVERHEAD: usize = 512;
        model.set("operator_codes", [&self.codes[..], note.tables("unused_codes")].concat());
        let noted = note.tables("unnamed_metadata").iter().chain(note.tables("unused_buffers"));
        let others: Vec<i64> = noted.map(|it| self.add_buffer(it.data("data")) as i64).collect();
        model.set_unless_empty("metadata_buffer", others[..note.tables("unnamed_metadata").len()].to_vec());

        let is_marked = metadata.iter().any(|(name, _)| *name == OUTSIDE.0.as_bytes());
        let size = self.buffers.iter().chain(metadata.iter().map(|(_, data)| data)).map(|it| it.len() + OVERHEAD).sum();
        let is_outside = is_marked || self.options.buffer_offsets || !model.fits_with(size);
        if is_outside && !is_marked {
            metadata.push((OUTSIDE.0.as_bytes(), OUTSIDE.1.as_bytes().into()));
        }
        let entry = |(name, data)| Table::new("Metadata").with("name", name).with("buffer", self.add_buffer(data));
        model.set("metadata", metadata.into_iter().map(entry).collect::<Vec<_>>());
        if let Some(noted) = note.table("numbering").filter(|_| keeps_numbering) {
            numbering::restore_buffers(&mut model, &mut self.buffers, &others, noted);
        }
        let mut pieces = write(model, self.buffers, is_outside, note)?;
        pieces.push(appendix::moved_to(length(&pieces), note.bytes("appendix"))?.into());
        Ok(pieces)
    }
}

fn length(pieces: &[Bytes]) -> usize {
    pieces.iter().map(|piece| piece.len()).sum()
}

/// What follows the FlatBuffer, at offsets from the start of the file.
struct Trailer {
    pieces: Vec<Bytes>,
    end: usize,
}

impl Trailer {
    fn add(&mut self, start: usize, data: Bytes) -> usize {
        let padding = vec![0; start - self.end];
        self.end = start + data.len();
        self.pieces.extend([padding.into(), data]);
        start
    }
}

fn write(model: Table<'static>, buffers: Vec<Bytes>, is_outside: bool, note: &Table<'static>) -> Fallible<Vec<Bytes>> {
    // The runtime looks for metadata only inside the FlatBuffer.
    let inside: Set<i64> = model.tables("metadata").iter().map(|entry| entry.int("buffer")).collect();
    let write_with_trailer_at = |mut model: Table<'static>, buffers: Vec<Bytes>, end| {
        let mut trailer = Trailer { pieces: Vec::new(), end };
        let buffer = |(data, index): (Bytes, i64)| {
            let mut table = Table::new("Buffer");
            if is_outside && !data.is_empty() && !inside.contains(&index) {
                table.set("size", data.len());
                table.set("offset", trailer.add(trailer.end.next_multiple_of(DATA_ALIGNMENT), data));
            } else {
                table.set_unless_empty("data", Item::Bytes(data));
            }
            table
        };
        model.set("buffers", buffers.into_iter().zip(0..).map(buffer).collect::<Vec<_>>());
        add_bytecodes(&mut model, &mut trailer, note)?;
        Ok::<_, String>((flat::write(model, Some(IDENTIFIER))?, trailer.pieces))
    };
    // The size of the tables does not depend on the offsets in them.
    let end = match is_outside || note.says("bytecodes") {
        true => length(&write_with_trailer_at(model.clone(), buffers.clone(), DATA_ALIGNMENT)?.0),
        false => 0,
    };
    let (mut pieces, trailer) = write_with_trailer_at(model, buffers, end)?;
    pieces.extend(trailer);
    Ok(pieces)
}

/// Appends the noted bytecode of each operator that has any, and tells the operator where.
fn add_bytecodes(model: &mut Table<'static>, trailer: &mut Trailer, note: &Table<'static>) -> Fallible<()> {
    let extent = |bytecode: &Table| (bytecode.int("offset"), bytecode.int("size"));
    let noted: Map<_, _> = note.tables("bytecodes").iter().map(|it| (extent(it), it)).collect();
    let (codes, mut placed) = (model.tables("operator_codes").to_vec(), Map::new());
    let operators = model.tables_mut("subgraphs").iter_mut().flat_map(|subgraph| subgraph.tables_mut("operators"));
    for operator in operators.filter(|operator| dispatch::is_dispatch(operator, &codes)) {
        let options = operator.bytes("custom_options");
        match dispatch::extent(options).and_then(|extent| Some((extent, noted.get(&extent)?))) {
            Some((extent, bytecode)) => {
                let place = || trailer.add(dispatch::place(extent.0, trailer.end), bytecode.data("data"));
                let moved = dispatch::moved_to(*placed.entry(extent).or_insert_with(place), options)?;
                operator.set("custom_options", moved);
            }
            None if note.says("appendix") && !note.says("bytecodes") => {
                let code = dispatch::CODE;
                return Err(format!("a {code} would not find its bytecode in the appendix: read the model file again"));
            }
            None => {}
        }
    }
    Ok(())
}
