// A Windows program for the tests to run beside adder.
//   helper show ARGUMENT...   prints each argument in UTF-8, with a NUL after it
//   helper hold FILE          keeps the file open as an emulator would, until its input ends
//   helper linger FILE        creates the file, which lasts exactly as long as this process
#include <windows.h>

int wmain(int count, wchar_t **arguments) {
    HANDLE out = GetStdHandle(STD_OUTPUT_HANDLE);
    char text[4096];
    DWORD done = 0;
    if (wcscmp(arguments[1], L"show") == 0) {
        for (int i = 2; i < count; i++) {
            int length =
                WideCharToMultiByte(CP_UTF8, 0, arguments[i], -1, text, sizeof text, NULL, NULL);
            WriteFile(out, text, (DWORD)length, &done, NULL);
        }
    } else if (wcscmp(arguments[1], L"hold") == 0) {
        CreateFileW(arguments[2], GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
        WriteFile(out, "held\n", 5, &done, NULL);
        ReadFile(GetStdHandle(STD_INPUT_HANDLE), text, 1, &done, NULL);
    } else {
        CreateFileW(arguments[2], GENERIC_WRITE, 0, NULL, CREATE_NEW, FILE_FLAG_DELETE_ON_CLOSE,
                    NULL);
        Sleep(INFINITE);
    }
    return 0;
}
