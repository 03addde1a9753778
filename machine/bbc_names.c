#include "machine/bbc_names.h"

#include "base/memory.h"

// clang-format off
#define VIA(name) \
    name "_ORB", name "_ORA", name "_DDRB", name "_DDRA", name "_T1C_L", name "_T1C_H", \
    name "_T1L_L", name "_T1L_H", name "_T2C_L", name "_T2C_H", name "_SR", name "_ACR", \
    name "_PCR", name "_IFR", name "_IER", name "_ORA_NH"

enum { LONGEST_ROW = 28 };

// Each row names addresses that lie `step` bytes apart. The &FE80s are left out, since the two disc
// controllers use them differently.
static const struct {
    uint16_t first;
    uint8_t step;
    const char *names[LONGEST_ROW];
} ROWS[] = {
    {0x00F4, 1, {"ROMSEL_COPY"}},
    {0x00FC, 3, {"INTERRUPT_A", "ESCAPE_FLAG"}},
    {BBC_FIRST_VECTOR, 2, {"USERV", "BRKV", "IRQ1V", "IRQ2V", "CLIV", "BYTEV", "WORDV", "WRCHV",
                           "RDCHV", "FILEV", "ARGSV", "BGETV", "BPUTV", "GBPBV", "FINDV", "FSCV",
                           "EVNTV", "UPTV", "NETV", "VDUV", "KEYV", "INSV", "REMV", "CNPV",
                           "IND1V", "IND2V", "IND3V"}},
    {0xFE00, 1, {"CRTC_ADDRESS", "CRTC_DATA"}},
    {0xFE08, 1, {"ACIA_CONTROL", "ACIA_DATA"}},
    {0xFE10, 1, {"SERIAL_ULA"}},
    {0xFE20, 1, {"VIDEO_ULA_CONTROL", "VIDEO_ULA_PALETTE"}},
    {0xFE30, 4, {"ROMSEL", "ACCCON"}},
    {0xFE40, 1, {VIA("SYSTEM_VIA")}},
    {0xFE60, 1, {VIA("USER_VIA")}},
    {0xFEC0, 1, {"ADC_CONTROL", "ADC_HIGH", "ADC_LOW"}},
    {0xFEE0, 1, {"TUBE_R1_STATUS", "TUBE_R1_DATA", "TUBE_R2_STATUS", "TUBE_R2_DATA",
                 "TUBE_R3_STATUS", "TUBE_R3_DATA", "TUBE_R4_STATUS", "TUBE_R4_DATA"}},
    {0xFFB9, 3, {"OSRDRM", "VDUCHR", "OSEVEN", "GSINIT", "GSREAD", "NVRDCH", "NVWRCH", "OSFIND",
                 "OSGBPB", "OSBPUT", "OSBGET", "OSARGS", "OSFILE", "OSRDCH", "OSASCI"}},
    {0xFFE7, 1, {"OSNEWL"}},
    {0xFFEE, 3, {"OSWRCH", "OSWORD", "OSBYTE", "OSCLI"}},
    {0xFFFA, 2, {"NMI_VECTOR", "RESET_VECTOR", "IRQ_VECTOR"}},
};
// clang-format on

const char *bbc_address_name(uint32_t address) {
    for (size_t i = 0; i < COUNT_OF(ROWS); i++) {
        uint32_t offset = address - ROWS[i].first;
        uint32_t column = offset / ROWS[i].step;
        if (offset % ROWS[i].step == 0 && column < LONGEST_ROW && ROWS[i].names[column]) {
            return ROWS[i].names[column];
        }
    }
    return NULL;
}
