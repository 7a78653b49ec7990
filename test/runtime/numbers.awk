# Prints a count and then words for getint (-v kind=int) or getfloat (-v kind=float):
# the odd ones first, and then enough usual ones to cross the ends of the buffers many times.

function below(limit) { return int(rand() * limit) }

function digits(count, alphabet,    text) {
  while (count-- > 0) text = text substr(alphabet, 1 + below(length(alphabet)), 1)
  return text
}

function sign() { return substr("-+", 1 + below(6), 1) }

function any_int() { return sign() digits(1 + below(11), DECIMAL) }

# Halfway between two floats, or a hair to either side.
function near_tie() {
  return sprintf("%." (7 + below(20)) "e", (2 ^ 24 + 2 * below(2 ^ 23) + 1) * 2 ^ (below(120) - 80))
}

function any_float(    form) {
  form = below(5)
  if (form == 0) return near_tie()
  if (form == 1) return sign() digits(1 + below(6), DECIMAL) "." digits(below(8), DECIMAL)
  if (form == 2) return sign() digits(below(25), DECIMAL) "." digits(1 + below(25), DECIMAL) "e" below(100) - 60
  if (form == 3) return sign() "0x1." digits(below(7), HEXADECIMAL) "p" below(290) - 155
  return sign() "0X" digits(1 + below(20), HEXADECIMAL) "." digits(below(20), HEXADECIMAL)
}

BEGIN {
  DECIMAL = "0123456789"
  HEXADECIMAL = DECIMAL "abcdefABCDEF"
  srand(1)
  if (!count) count = 60000
  print count + 200 # so that reading goes on past the end
  if (kind == "int") {
    print "0 -0 +7 007 -2147483648 2147483647 4294967297 99999999999999999999 \t\v\f\r 5 99999999"
    print "100000000 -100000000 999999999 1000000000 -99999999999999999999 - 3 x 4 +-5 12,13 0x1F"
  } else {
    print "0 -0 -0.0 0x0p0 .5 5. 1e3 1E+3 inf -INFINITY nan -nan 1e39 1e-46 1e-40 0x1p-149 0x1p127"
    print "3.4028235e38 1.17549435e-38 0e999999 1e-99999 0.5000005 0.0000005 4294967296 1.5.5 1,5"
    print ". - 1e 1e+ 0x 0x. 0x1p 0xg in 1f 16777217 0x1.000001p0 0x1.00000100000000000001p0"
  }
  print "1" digits(70000, "0") (kind == "int" ? "" : "e-70000")
  while (count-- > 0) printf "%s%s", (kind == "int" ? any_int() : any_float()), (below(9) ? " " : "\n")
}
