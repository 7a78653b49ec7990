; For RISC-V and 32-bit ARM, where a va_list is one pointer and is passed by value.

define internal void @__sysy_print_list(i8* %file, i8* %format, i8* %list) #0 {
  %pointer.at = bitcast i8* %list to i8**
  %pointer = load i8*, i8** %pointer.at
  call i32 @vfprintf(i8* %file, i8* %format, i8* %pointer)
  ret void
}
