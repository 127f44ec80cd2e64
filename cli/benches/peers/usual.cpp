// HDU 1850 as it is usually solved: iostreams with synchronisation off.
#include <iostream>

int main() {
    std::ios::sync_with_stdio(false);
    int heaps[101];
    int size = 0;
    while (std::cin >> size && size != 0) {
        int sum = 0;
        for (int i = 0; i < size; ++i) {
            std::cin >> heaps[i];
            sum ^= heaps[i];
        }
        int winning = 0;
        for (int i = 0; i < size; ++i) {
            winning += (heaps[i] ^ sum) < heaps[i];
        }
        std::cout << winning << '\n';
    }
}
