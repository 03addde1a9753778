// Every name in adder/bbc is put to use on the real ROMs and hardware.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT, Scratch } from "./support/scratch.mjs";

// What the ROM gives for each key, with CAPS LOCK on, the cursor keys plain and f0 as 200.
const CHARACTERS = {
    ...Object.fromEntries([..."ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"].map((key) => [key, key.charCodeAt(0)])),
    ...Object.fromEntries([..."0123456789"].map((digit) => [`F${digit}`, 200 + Number(digit)])),
    COPY: 135, LEFT: 136, RIGHT: 137, DOWN: 138, UP: 139, SPACE: 32, RETURN: 13, ESCAPE: 27, TAB: 9, DELETE: 127,
    COLON: 58, SEMICOLON: 59, COMMA: 44, PERIOD: 46, SLASH: 47, MINUS: 45, CARET: 94, BACKSLASH: 92, AT: 64,
    UNDERSCORE: 95, LEFT_BRACKET: 91, RIGHT_BRACKET: 93,
};

const fx = (number, x = 0, y = 0) => `LDA #${number}:LDX #${x}:LDY #${y}:JSR OSBYTE`;
const word = (number, ...bytes) =>
    `${bytes.map((byte, at) => `LDA #${byte}:STA &900+${at}:`).join("")}LDA #${number}:LDX #0:LDY #9:JSR OSWORD`;
const poke = (address, value) => `LDA #${value}:STA ${address}`;
const crtc = (register, value) => `${poke("CRTC_ADDRESS", register)}:${poke("CRTC_DATA", value)}`;
const vdu = (...codes) => codes.map((code) => `LDA #${code}:JSR OSWRCH`).join(":");
const star = (command) => `{LDX #LO(text):LDY #HI(text):JSR OSCLI:JMP over:.text EQUS "${command}",13:.over}`;
const hook = (vector, handler = "caught") => `SEI:${poke(vector, `LO(${handler})`)}:${poke(`${vector}+1`, `HI(${handler})`)}:CLI`;
const frames = (count) => Array(count).fill(fx("OSBYTE_VSYNC")).join(":");
const readKey = `${fx("OSBYTE_CURSOR_KEYS", 1)}:${fx("OSBYTE_ESCAPE_KEY", 1)}:${fx(225, 200)}:JSR OSRDCH`;
const open = "LDA #&40:LDX #LO(name):LDY #HI(name):JSR OSFIND:TAY";
const viaTimer = (timer) =>
    `SEI:${poke("USER_VIA+VIA_ACR", 0)}:${poke(`USER_VIA+VIA_${timer}_LOW`, 2)}:${poke(`USER_VIA+VIA_${timer}_HIGH`, 0)}:` +
    `NOP:NOP:NOP:NOP:LDA USER_VIA+VIA_IFR:AND #IRQ_${timer}`;
const readBack = (address, value) => `SEI:${poke(address, value)}:LDA #0:LDA ${address}`;
const red = `${vdu(22, 4)}:${Array.from({ length: 16 }, (_, i) => poke("ULA_PALETTE", i * 16 + 6)).join(":")}`;
const redAt = (x, y, grid) => `at: [${x}, ${y}], screen: '@grid(${grid})'`;

// Each vector, and something that goes through it.
const VECTORS = {
    USERV: star("CODE"), BRKV: 'BRK:EQUS 1,"E",0', IRQ1V: "JMP P%", CLIV: star("X"), BYTEV: fx(0), WORDV: word(1),
    IRQ2V: `${poke("USER_VIA+VIA_IER", "&80+IRQ_T2")}:${poke("USER_VIA+VIA_T2_HIGH", 1)}:JMP P%`,
    WRCHV: vdu(65), RDCHV: "JSR OSRDCH", FILEV: "JSR OSFILE", ARGSV: "JSR OSARGS", BGETV: "JSR OSBGET",
    BPUTV: "JSR OSBPUT", GBPBV: "JSR OSGBPB", FINDV: "JSR OSFIND", FSCV: star("CAT"), UPTV: fx(5, 3),
    EVNTV: `${fx("OSBYTE_ENABLE_EVENT", "EVENT_VSYNC")}:${frames(2)}`, NETV: `${fx(208, 128)}:${vdu(65)}`,
    VDUV: vdu(23, 31, 0, 0, 0, 0, 0, 0, 0, 0), KEYV: fx("OSBYTE_SCAN_KEYS", 16), INSV: fx("OSBYTE_INSERT", 0, 65),
    REMV: fx(145), CNPV: fx("OSBYTE_FLUSH", 1),
};

// Code, what the step that calls it says, and any step to follow.
const CASES = [
    ...Object.entries(CHARACTERS).map(([key, code]) => [readKey, `keys: [KEY_${key}], expect: {A: ${code}}`]),
    [readKey, "keys: [KEY_SHIFT, KEY_1], expect: {A: 33}"],
    [readKey, "keys: [KEY_CTRL, KEY_A], expect: {A: 1}"],
    [`${frames(9)}:${fx(202, 0, 255)}:TXA:AND #&30`, "keys: [KEY_CAPS_LOCK], expect: {A: '&30'}"],
    [`${frames(9)}:${fx(202, 0, 255)}:TXA:AND #&30`, "keys: [KEY_SHIFT_LOCK], expect: {A: '&10'}"],
    [fx("OSBYTE_INKEY", "KEY_Z AND 255", 255), "keys: [Z], expect: {X: 255}"],
    [fx("OSBYTE_SCAN_KEYS", 16), "keys: [Z], expect: {X: NOT(KEY_Z)}"],
    ...Object.entries(VECTORS).map(([vector, code]) => [`${hook(vector)}:${code}`, "until: caught"]),
    [`${hook("BRKV")}:.here BRK:EQUS 7,"E",0`, "until: caught, expect: {word ERROR_POINTER: P}"],
    [`${hook("IRQ1V")}:LDA #77:JMP P%`, "until: caught, expect: {IRQ_SAVED_A: 77}"],
    [`${hook("EVNTV")}:${fx("OSBYTE_ENABLE_EVENT", "EVENT_KEY")}:JMP P%`, "keys: [Z], until: caught, expect: {Y: 90}"],
    [`${hook("EVNTV")}:${fx(14, 9)}:LDY #9:JSR OSEVEN`, "until: caught, expect: {A: 9}"],
    [`${fx(14, 4)}:${fx("OSBYTE_DISABLE_EVENT", 4)}:${fx(14, 4)}`, "expect: {X: 0}"],
    [`${frames(3)}:LDA ESCAPE_FLAG:AND #&80:PHA:${fx("OSBYTE_ACKNOWLEDGE_ESCAPE")}:PLA`, "keys: [escape], expect: {A: 128, X: 255}"],
    ["LDA #13:JSR OSASCI:JSR OSNEWL", "output: [10, 13, 10, 13]"],
    [`${hook("WRCHV")}:LDA #65:JSR NVWRCH`, "output: [65]"],
    [`${hook("RDCHV")}:JSR NVRDCH`, 'input: "k", expect: {A: "k"}'],
    [`${poke("&F6", 9)}:${poke("&F7", "&80")}:LDY #15:JSR OSRDRM`, 'expect: {A: "B"}'],
    [`${poke("&F2", "LO(name)")}:${poke("&F3", "HI(name)")}:LDY #0:CLC:JSR GSINIT:JSR GSREAD`, 'expect: {A: "D"}'],
    [`${open}:JSR OSBGET`, 'expect: {A: "a"}'],
    [fx("OSBYTE_VERSION", 1), "expect: {X: 1}"],
    [`${fx("OSBYTE_ADC_CHANNELS", 2)}:${fx("OSBYTE_ADC_CHANNELS", 2)}`, "expect: {X: 2}"],
    [`${frames(3)}:${fx("OSBYTE_ADVAL", 1)}`, "keys: [joy-right], expect: {Y: 0}"],
    [fx("OSBYTE_PAGE"), "expect: {X: 0, Y: '&19'}"],
    [fx("OSBYTE_HIMEM"), "expect: {X: 0, Y: '&7C'}"],
    [`${vdu(31, 5, 6)}:${fx("OSBYTE_CURSOR_PLACE")}`, "expect: {X: 5, Y: 6}"],
    [word("OSWORD_READ_LINE", 0, 10, 9, 32, 126), `input: "hi\\r", expect: {'&A00': "hi"}`],
    [`${word("OSWORD_WRITE_CLOCK", 0, 0, 5, 0, 0)}:${word("OSWORD_READ_CLOCK", 0, 0, 0)}`, "expect: {'&902': 5}"],
    [`${word("OSWORD_SOUND", 1, 0, 241, 255, 9, 0, 99, 0)}:JSR OSWORD:${fx(128, 250)}:CPX #15`, "expect: {C: 0}"],
    [word("OSWORD_ENVELOPE", 1, 77), "expect: {'&8C0': 77}"],
    [word("OSWORD_READ_CHARACTER", 95), "expect: {'&908': 255}"],
    [`${vdu(22, 1)}:${word("OSWORD_WRITE_PALETTE", 1, 5, 0, 0, 0)}:${word("OSWORD_READ_PALETTE", 1, 0)}`, "expect: {'&901': 5}"],
    [`SEI:${poke("ROMSEL_COPY", 4)}:STA ROMSEL:${poke("&8000", 9)}:CLI:${frames(2)}`, "expect: {bank: 4, '&8000': 9}"],
    [viaTimer("T1"), "expect: {A: 64}"],
    [viaTimer("T2"), "expect: {A: 32}"],
    [`SEI:LDA #IRQ_VSYNC:STA SYSTEM_VIA+VIA_IFR:BIT SYSTEM_VIA+VIA_IFR:BEQ P%-3`, "cycles: 40100"],
    ...["DDRA", "DDRB", "T1_LATCH_LOW", "T1_LATCH_HIGH", "SHIFT", "PCR"].map((register) => [
        `${readBack(`USER_VIA+VIA_${register}`, 0x44)}`, "expect: {A: '&44'}",
    ]),
    [`${poke("USER_VIA+VIA_DDRB", 255)}:${readBack("USER_VIA+VIA_PORT_B", 5)}`, "expect: {A: 5}"],
    [`${poke("USER_VIA+VIA_DDRA", 255)}:${poke("USER_VIA+VIA_PORT_A", 6)}:LDA USER_VIA+VIA_PORT_A_QUIET`, "expect: {A: 6}"],
    [`${vdu(31, 3, 7)}:${poke("CRTC_ADDRESS", "CRTC_CURSOR_LOW")}:LDX CRTC_DATA:${poke("CRTC_ADDRESS", "CRTC_CURSOR_HIGH")}:LDA CRTC_DATA`,
        "expect: {X: LO(283), A: '&29'}"],
    [`${crtc("CRTC_START_HIGH", 0x28)}:${crtc("CRTC_START_LOW", 44)}`, "", 'at: [0, 0], screen: "Computer"'],
    [red, "", redAt(31, 24, "2, 0, 1")],
    [`${red}:${crtc("CRTC_COLUMNS", 1)}`, "", redAt(47, 24, "2, 1, 0")],
    [`${red}:${crtc("CRTC_ROWS", 1)}`, "", redAt(99, 39, "1, 1, 0")],
    [`${red}:${crtc("CRTC_HSYNC", 48)}`, "", redAt(47, 24, "2, 0, 1")],
    [`${red}:${crtc("CRTC_VSYNC", 32)}`, "", redAt(99, 40, "1, 0")],
    [`${red}:${crtc("CRTC_INTERLACE", 0x30)}`, "", redAt(99, 99, "1, 0")],
    [`${red}:${crtc("CRTC_CURSOR_START", 0)}`, "", redAt(32, 26, "1, 6")],
    [`${red}:${fx(9, 0)}:${poke("ULA_CONTROL", 0x4b)}`, "", redAt(99, 99, "1, 0")],
    [`SEI:${poke("SERIAL_ULA", 0x64)}:STA ACIA_DATA:LDA ACIA_STATUS:AND #2`, "expect: {A: 0}"],
    [`${frames(3)}:SEI:${poke("ADC_MODEL_B", 0)}:BIT ADC_MODEL_B:BMI P%-3:LDA ADC_MODEL_B+1`, "keys: [joy-left], expect: {A: 255}"],
];

const ON_A_MASTER = [
    [`SEI:${poke("ADC_MASTER", 0)}:BIT ADC_MASTER:BMI P%-3:LDA ADC_MASTER+1`, "keys: [joy-left], expect: {A: 255}"],
    [`${poke("&7000", 1)}:LDX ACCCON:TXA:ORA #4:STA ACCCON:${poke("&7000", 2)}:STX ACCCON:LDA &7000`, "expect: {A: 1}"],
];

function run(scratch, machine, cases) {
    const routines = cases.map(([code], n) => `.case${n} {${code.replace(".here", `.*here${n}`)}:RTS}`);
    const rest = ['.caught JMP caught', '.name EQUS "Data", 13', '@save("Data", "abc")'];
    scratch.write("a.6502", ['INCLUDE "adder/bbc"', "ORG &2000", ...routines, ...rest].join("\n"));
    const tests = cases.map(([, step, after], n) => {
        const first = [`call: case${n}`, step.replace(": P}", `: here${n}+1}`)].filter(Boolean).join(", ");
        return `  ${n}: [{${first}}${after ? `, {frames: 3, ${after}}` : ""}]\n`;
    });
    scratch.write("a.test.yaml", `source: a.6502\nmachine: ${machine}\nlimit: 4000000\ntests:\n${tests.join("")}`);
    scratch.adder("test");
}

test("the names of adder/bbc do what they say", (context) => {
    const scratch = new Scratch(context);
    run(scratch, "bbc-b", CASES);
    run(scratch, "master", ON_A_MASTER);
    const library = readFileSync(join(ROOT, "macros", "lib", "bbc.6502"), "utf8").replace(/\\.*/g, "");
    const used = new Set(JSON.stringify([CASES, ON_A_MASTER]).match(/\w+/g));
    assert.deepEqual(library.match(/\w+(?= =)/g).filter((name) => !used.has(name)), []);
});
