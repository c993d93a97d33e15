// Keeps Wine's desktop open, and prints a line once it is. Otherwise each program would start it anew, and
// it would hold that program's standard error open.
#include <iostream>
#include <windows.h>

int main()
{
    if (!GetDesktopWindow())
        return 1;
    std::cout << "ready" << std::endl;
    Sleep(INFINITE);
    return 0;
}
