// Acorn's own ROMs judge the images that adder writes, and write one for it to read.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Beeb } from "./support/beeb.mjs";
import { Scratch } from "./support/scratch.mjs";

const PAYLOAD = Buffer.from(Array.from({ length: 5000 }, (_, i) => (i * 7 + (i >> 8)) & 0xff));

/**
 * A BASIC loader, and code followed by more than a track of data.
 * @param {Scratch} scratch @param {string} name of the code @param {string} before other files
 */
function writeGame(scratch, name, before = "") {
    scratch.write("payload", PAYLOAD);
    scratch.write("loader.bas", `*LOAD ${name}\nCALL @start\n`);
    scratch.write(
        "game.6502",
        `ORG &3000
        .payload INCBIN "payload"
        .start LDX #0
        .next LDA message,X : BEQ done : JSR &FFE3 : INX : BNE next
        .done RTS
        .message EQUS "It runs", 13, 0
        @save("Loader", @basic("loader.bas", start=start), load=&FFFF1900, exec=&FFFF8023)
        ${before}
        SAVE "${name}", payload, P%, start, &FFFF3000
        `,
    );
}

/** @param {Scratch} scratch @param {string} image */
function assembleDisc(scratch, image) {
    scratch.write("boot.txt", 'CHAIN "Loader"\n');
    scratch.write("boot.6502", 'INCLUDE "game.6502"\nPUTTEXT "boot.txt", "!BOOT", 0\n');
    scratch.adder("boot.6502", image, "-opt", "3");
    return scratch.path(image);
}

/** @param {Beeb} beeb */
async function assertGameRuns(beeb, seconds = 30) {
    await beeb.runUntilText("It runs", seconds);
    assert.deepEqual(beeb.read(0x3000, PAYLOAD.length), PAYLOAD);
}

/** @param {Scratch} scratch @param {string} image @param {string} name */
function entry(scratch, image, name) {
    return JSON.parse(scratch.adder("disk", "list", image, "--json")).files.find((file) => file.name === name);
}

for (const [image, name] of [
    ["game.ssd", "G.Code"],
    ["game.dsd", ":2.Code"],
    ["game.adf", "Game.Parts.Code"],
]) {
    test(`${image} boots and runs ${name}`, async (t) => {
        const scratch = new Scratch(t);
        writeGame(scratch, name);
        await assertGameRuns(await Beeb.bootDisc(assembleDisc(scratch, image)));
    });
}

test("game.adl boots and runs a file that crosses from one surface to the other", async (t) => {
    const scratch = new Scratch(t);
    scratch.write("filler", Buffer.alloc(1255 * 256, 0xff));
    writeGame(scratch, "Game.Code", 'PUTFILE "filler", "Filler", 0');
    const disc = assembleDisc(scratch, "game.adl");
    const { sector, length } = entry(scratch, disc, "$.Game.Code");
    assert.ok(sector < 1280 && sector + length / 256 > 1280);
    await assertGameRuns(await Beeb.bootDisc(disc));
});

test("game.uef loads and runs", async (t) => {
    const scratch = new Scratch(t);
    writeGame(scratch, "Code");
    scratch.adder("game.6502", "game.uef", "-title", "A game");
    await assertGameRuns(await Beeb.loadTape(scratch.path("game.uef"), 'CHAIN ""'), 120);
});

test("a locked file on a tape can be run but not loaded", async (t) => {
    const scratch = new Scratch(t);
    scratch.write("a.6502", 'ORG &3000 : LDA #42 : STA &70 : RTS\nSAVE "A", &3000, P%\n@lock("A")\n');
    scratch.adder("a.6502", "a.uef");
    await (await Beeb.loadTape(scratch.path("a.uef"), "*LOAD A")).runUntilText("Locked");
    const beeb = await Beeb.loadTape(scratch.path("a.uef"), "*RUN A");
    await beeb.runUntil(() => beeb.byte(0x70) === 42);
});

for (const image of ["a.ssd", "a.adf"]) {
    test(`the filing system finds every name on an edited ${image}, and can add to it`, async (t) => {
        const scratch = new Scratch(t);
        const names = ["a", "AB", "a1", "a_", "B", "z", "_x", "]", "{", "~", "9", "!", "A!", "`"];
        scratch.adder("disk", "new", image);
        names.concat("Gone").forEach((name, i) => {
            scratch.write("file", Buffer.alloc(300, i + 1));
            scratch.adder("disk", "add", image, "file", "--name", name, "--load", (0x3000 + i * 512).toString(16));
        });
        scratch.adder("disk", "remove", image, "Gone");
        scratch.adder("disk", "lock", image, "B");
        scratch.write("list.txt", names.map((name) => `*LOAD ${name}\n`).join("") + '*DELETE B\nPRINT "Do";"ne"\n');
        scratch.write("first.txt", "*SAVE New 8000+900\n*EXEC List\n");
        scratch.adder("disk", "add", image, "list.txt", "--text", "--name", "List");
        scratch.adder("disk", "add", image, "first.txt", "--text", "--name", "!BOOT", "--opt", "3");
        const beeb = await Beeb.bootDisc(scratch.path(image));
        await beeb.runUntilText("Done", 60);
        assert.match(beeb.text(), /Locked/i);
        names.forEach((name, i) => assert.deepEqual(beeb.read(0x3000 + i * 512, 300), Buffer.alloc(300, i + 1), name));
    });
}

test("what ADFS writes can be read", async (t) => {
    const scratch = new Scratch(t);
    const commands = ["*TITLE By the ROM", "*CDIR Dir", "*SAVE Dir.Name10long 4000+201 1234 5678"];
    commands.push("*ACCESS Dir.Name10long LR", "A%=&72:X%=0:Y%=&2F:CALL &FFF1", 'PRINT "Do";"ne"');
    scratch.write("boot.txt", commands.join("\n") + "\n");
    scratch.adder("disk", "new", "a.adf", "--opt", "3");
    scratch.adder("disk", "add", "a.adf", "boot.txt", "--text", "--name", "!BOOT");
    const beeb = await Beeb.bootDisc(scratch.path("a.adf"));
    beeb.write(0x4000, PAYLOAD);
    // OSWORD &72 reads the first 16 sectors to &3000.
    beeb.write(0x2f00, [0, 0x00, 0x30, 0xff, 0xff, 8, 0, 0, 0, 16, 0, 0, 0, 0, 0]);
    await beeb.runUntilText("Done");
    scratch.write("b.adf", beeb.read(0x3000, 16 * 256));
    scratch.adder("disk", "check", "b.adf");
    scratch.adder("disk", "extract", "b.adf", "out");
    assert.match(scratch.read("out/$.inf").toString(), /TITLE="By the ROM" OPT=3/);
    assert.equal(scratch.read("out/Dir/Name10long.inf").toString(), "Name10long 00005678 00001234 00000201 09\n");
    assert.deepEqual(scratch.read("out/Dir/Name10long"), PAYLOAD.subarray(0, 0x201));
});
