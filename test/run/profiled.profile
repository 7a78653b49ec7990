4
       times  instructions   line
           9             9      1 | int is_prime(int n) {
           9             9      2 |   int d = 2;
          12            75      3 |   while (d * d <= n) {
           8            45      4 |     if (n % d == 0) return 0;
           3             9      5 |     d = d + 1;
                                6 |   }
           4             4      7 |   return 1;
           9            18      8 | }
                                9 |
                               10 | int main() {
           1             3     11 |   int n = getint(), count = 0;
          10            39     12 |   while (n > 1) {
           9            45     13 |     count = count + is_prime(n);
           9            27     14 |     n = n - 1;
                               15 |   }
           1             2     16 |   putint(count);
           1             1     17 |   return 0;
                               18 | }

      rounds  instructions  share       starts  hottest loops
           3           129  45.1%            9  line 3, in is_prime
           9           111  38.8%            1  line 12, in main

              instructions  share  kind
                       102  35.7%  load
                        50  17.5%  store
                        30  10.5%  if
                        12   4.2%  add
                        12   4.2%  mul
                        12   4.2%  le
                        12   4.2%  repeat
                        11   3.8%  call
                        10   3.5%  gt
                        10   3.5%  return
                         9   3.1%  sub
                         8   2.8%  rem
                         8   2.8%  eq
                       286         in all
