use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use relit_diff::{Diff, Style, html_rows, write_terminal};

fn render(old: &str, new: &str, context: usize, style: Style) -> String {
    let mut text = String::new();
    write_terminal(&Diff::new(old, new).hunks(context), style, &mut text);
    text
}

#[test]
fn distant_changes_get_their_own_hunks() {
    let text = render("a\nb\nc\nd\ne\n", "x\na\nb\nc\nd\n", 1, Style::Plain);
    assert_eq!(text, "@@ -1,1 +1,2 @@\n+x\n a\n@@ -4,2 +5,1 @@\n d\n-e\n");
    assert_eq!(render("", "a\n", 3, Style::Plain), "@@ -0,0 +1,1 @@\n+a\n");
}

#[test]
fn a_changed_line_is_compared_with_the_one_most_like_it() {
    let text = render("let größe = 1;\n", "// note\nlet größe = 22;\n", 0, Style::Brackets);
    assert_eq!(text, "@@ -1,1 +1,2 @@\n-let größe = [-1-];\n+// note\n+let größe = {+22+};\n");
    assert!(render("a b\n", "a c\n", 0, Style::Color).contains("\x1b[32ma \x1b[0m\x1b[7;32mc\x1b[0m\n"));
}

#[test]
fn invisible_differences_show() {
    let text = render("a\r\nb\n", "a\nb", 0, Style::Plain);
    assert_eq!(text, "@@ -1,2 +1,2 @@\n-a␍\n-b\n+a\n+b\n\\ No newline at end of file\n");
}

#[test]
fn markup_stays_text() {
    let html: String = html_rows(&Diff::new("<b>&\n", "<i>&\n").hunks(3)[0]).collect();
    assert!(html.contains("<td class=new>&lt;<mark>i</mark>&gt;&amp;</td>"), "{html}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn hunks_turn_the_old_text_into_the_new(old in "[abé \n\n]{0,60}", new in "[abé \n\n]{0,60}", context in 0..3usize) {
        let diff = Diff::new(&old, &new);
        prop_assert_eq!(diff.is_same(), old == new);
        let mut lines: Vec<_> = old.split_inclusive('\n').map(String::from).collect();
        for hunk in diff.hunks(context).into_iter().rev() {
            let added = hunk.rows.into_iter().filter_map(|row| row.new);
            lines.splice(hunk.old, added.map(|line| format!("{}{}", line.text, if line.has_newline { "\n" } else { "" })));
        }
        prop_assert_eq!(lines.concat(), new);
    }
}
