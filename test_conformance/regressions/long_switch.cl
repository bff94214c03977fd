/*!
# Mesa's llvmpipe nests the cases, and overruns its stack of 80 conditions.

[config]
name: a switch of 120 cases
kernel_name: k
dimensions: 1
global_size: 4 0 0
local_size: 4 0 0

[test]
name: both ends
arg_in: 0 buffer uint[4] 100 101 218 219
arg_out: 0 buffer uint[4] 4 2 1 4
!*/
#define ONE(n) case n: x[get_global_id(0)] = value * (n - 98) % 7; break;
#define TEN(n) ONE(n##0) ONE(n##1) ONE(n##2) ONE(n##3) ONE(n##4) \
               ONE(n##5) ONE(n##6) ONE(n##7) ONE(n##8) ONE(n##9)

kernel void k(global uint *x)
{
    const uint value = x[get_global_id(0)];
    switch (value) {
        TEN(10) TEN(11) TEN(12) TEN(13) TEN(14) TEN(15)
        TEN(16) TEN(17) TEN(18) TEN(19) TEN(20) TEN(21)
    }
}
