use super::Language::{self, Assembly, LlvmIr, MachineIr, Mlir, Text};

fn roles(language: Language, line: &str) -> String {
    let described = language.tokens(line).into_iter().map(|token| format!("{:?}:{}", token.role, token.text(line)));
    described.collect::<Vec<_>>().join(" ")
}

#[test]
fn languages_are_told_apart() {
    let texts = [
        (Mlir, "module {\n}"),
        (Mlir, "%0 = \"tf.Add\"(%a, %b)"),
        (LlvmIr, "define void @f() {\n  ret void\n}"),
        (LlvmIr, "%x = add i32 %a, 1"),
        (MachineIr, "define void @f() {\n}\nname: f\nbody: |"),
        (Assembly, "f:\n\tmovl\t%edi, %eax"),
        (Assembly, "add x0, x1, #4"),
        (Assembly, "\t.text"),
        (Text, "value is 4\n100% done, 3 left"),
    ];
    for (language, text) in texts {
        assert_eq!(Language::of(&Vec::from_iter(text.lines())), language, "{text}");
    }
}

#[test]
fn tokens_have_their_roles() {
    let lines = [
        (
            Mlir,
            "  %0 = \"a.b\"(%x) {p = slt, m = #map} : tensor<4xf32> // %y",
            "Definition:%0 Opcode:a.b Value:%x Word:p Predicate:slt Word:m Alias:#map Word:tensor Type:4xf32",
        ),
        (Mlir, "cf.br ^bb1(%c-1 : i32)", "Opcode:cf.br Target:^bb1 Value:%c-1 Type:i32"),
        (
            LlvmIr,
            " %p = phi float [ -1.0e+00, %entry ], !dbg !3 ; %q",
            "Definition:%p Opcode:phi Type:float Constant:-1.0e+00 Target:%entry Word:!dbg Alias:!3",
        ),
        (LlvmIr, "for.end: ; preds = %a", "Label:for.end"),
        (
            LlvmIr,
            "tail call void @\"é f\"(ptr null)",
            "Word:tail Opcode:call Type:void Symbol:@\"é f\" Type:ptr Constant:null",
        ),
        (Assembly, "\tmovl\t$-1, 4(%esp) # Spill", "Opcode:movl Constant:$-1 Constant:4 Register:%esp"),
        (Assembly, "cbz w0, .LBB0_2 // x", "Opcode:cbz Register:w0 Target:.LBB0_2"),
        (Assembly, "add x0, sp, #16", "Opcode:add Register:x0 Register:sp Constant:#16"),
        (Assembly, "pshufd $1, %xmm0, %xmm1 # xmm1 = xmm0[1]", "Opcode:pshufd Register:xmm1 Register:xmm0 Constant:1"),
        (MachineIr, "%1:gr32 = nsw COPY $edi", "Definition:%1 Word:gr32 Word:nsw Opcode:COPY Register:$edi"),
    ];
    for (language, line, expected) in lines {
        assert_eq!(roles(language, line), expected);
    }
}

#[test]
fn assembly_functions_leave_out_data_and_trailers() {
    let lines = ["f:", ".cfi_startproc", ".LBB0_1:", "retq", ".Lfunc_end0:", "table:", ".long 1", "g:", "nop", ""];
    let found: Vec<_> = Assembly.functions(&lines).into_iter().map(|it| (it.name, it.lines)).collect();
    assert_eq!(found, [("f", 0..4), ("g", 7..9)]);
}
