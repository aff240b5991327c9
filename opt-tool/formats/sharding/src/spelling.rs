//! XLA's text of a sharding.

use relit_protobuf::{Message, MessageRef};

use crate::schema::{MANUAL, MAXIMAL, REPLICATED, SHARDING, TILED, TUPLE, UNKNOWN, maximal};

const WORDS: [(i64, &str); 3] = [(REPLICATED, "replicated"), (MANUAL, "manual"), (UNKNOWN, "unknown")];

fn word(kind: i64) -> Option<&'static str> {
    Some(WORDS.iter().find(|entry| entry.0 == kind)?.1)
}

pub fn print(sharding: MessageRef) -> Option<String> {
    let list = |name| sharding.ints(name).map(|number| number.to_string()).collect::<Vec<_>>().join(",");
    let inner = match sharding.int("type") {
        MAXIMAL => format!("maximal device={}", sharding.ints("tile_assignment_devices").next()?),
        TUPLE => sharding.messages("tuple_shardings").map(print).collect::<Option<Vec<_>>>()?.join(", "),
        TILED => {
            let mut text =
                format!("devices=[{}]{}", list("tile_assignment_dimensions"), list("tile_assignment_devices"));
            if sharding.has("iota_reshape_dims") {
                text += &format!("<=[{}]", list("iota_reshape_dims"));
            }
            if !sharding.ints("iota_transpose_perm").is_sorted() {
                text += &format!("T({})", list("iota_transpose_perm"));
            }
            if sharding.has("last_tile_dims") {
                let kinds = sharding.ints("last_tile_dims").map(word).collect::<Option<Vec<_>>>()?;
                text += &format!(" last_tile_dims={{{}}}", kinds.join(", "));
            }
            text + if sharding.flag("replicate_on_last_tile_dim") { " last_tile_dim_replicate" } else { "" }
        }
        kind => word(kind)?.to_owned(),
    };
    Some(format!("{{{inner}}}"))
}

pub fn parse(text: &str) -> Option<Message> {
    let mut reader = Reader(text);
    reader.expect("{")?;
    let is_tuple = reader.0.trim_start().starts_with(['{', '}']);
    let sharding = if is_tuple { reader.tuple()? } else { reader.single()? };
    reader.expect("}")?;
    reader.0.is_empty().then_some(sharding)
}

/// The text that is left.
struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn expect(&mut self, token: &str) -> Option<()> {
        self.0 = self.0.trim_start().strip_prefix(token)?;
        Some(())
    }

    fn eat(&mut self, token: &str) -> bool {
        self.expect(token).is_some()
    }

    fn number(&mut self) -> Option<i64> {
        let text = self.0.trim_start();
        let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
        self.0 = rest;
        digits.parse().ok()
    }

    fn kind(&mut self) -> Option<i64> {
        Some(WORDS.iter().find(|entry| self.eat(entry.1))?.0)
    }

    /// One item or more, then `close`.
    fn list(&mut self, item: fn(&mut Self) -> Option<i64>, close: &str) -> Option<Vec<i64>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        self.expect(close).map(|()| items)
    }

    /// XLA flattens tuples, so the members are no tuples.
    fn tuple(&mut self) -> Option<Message> {
        let mut tuple = SHARDING.message().with("type", TUPLE);
        while self.eat("{") {
            tuple = tuple.with("tuple_shardings", self.single()?);
            self.expect("}")?;
            self.eat(",");
        }
        Some(tuple)
    }

    fn single(&mut self) -> Option<Message> {
        if self.eat("maximal") {
            self.expect("device=")?;
            return Some(maximal(self.number()?));
        }
        if !self.eat("devices=[") {
            return Some(SHARDING.message().with("type", self.kind()?));
        }
        let mut tiled = SHARDING.message().with("type", TILED);
        tiled = tiled.with_all("tile_assignment_dimensions", self.list(Self::number, "]")?);
        if self.eat("<=[") {
            let sizes = self.list(Self::number, "]")?;
            let order = if self.eat("T(") { self.list(Self::number, ")")? } else { (0..sizes.len() as i64).collect() };
            tiled = tiled.with_all("iota_reshape_dims", sizes).with_all("iota_transpose_perm", order);
        } else {
            tiled = tiled.with_all("tile_assignment_devices", self.list(Self::number, "")?);
        }
        if self.eat("last_tile_dims={") {
            tiled = tiled.with_all("last_tile_dims", self.list(Self::kind, "}")?);
        }
        Some(tiled.with("replicate_on_last_tile_dim", self.eat("last_tile_dim_replicate")))
    }
}
