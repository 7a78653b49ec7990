; The library of SysYF: other names for the same functions, except that floats print as %f.

define weak signext i32 @get_int() #0 {
  %result = tail call i32 @getint()
  ret i32 %result
}

define weak signext i32 @get_char() #0 {
  %result = tail call i32 @getch()
  ret i32 %result
}

define weak float @get_float() #0 {
  %result = tail call float @getfloat()
  ret float %result
}

define weak signext i32 @get_int_array(i32* %array) #0 {
  %result = tail call i32 @getarray(i32* %array)
  ret i32 %result
}

define weak signext i32 @get_float_array(float* %array) #0 {
  %result = tail call i32 @getfarray(float* %array)
  ret i32 %result
}

define weak void @put_int(i32 signext %number) #0 {
  tail call void @putint(i32 %number)
  ret void
}

define weak void @put_char(i32 signext %code) #0 {
  tail call void @putch(i32 %code)
  ret void
}

define weak void @put_int_array(i32 signext %count, i32* %array) #0 {
  tail call void @putarray(i32 %count, i32* %array)
  ret void
}

define weak void @put_float(float %number) #0 {
  %wide = fpext float %number to double
  %format = bitcast [3 x i8]* @__sysy_float_format to i8*
  call i32 (i8*, ...) @printf(i8* %format, double %wide)
  ret void
}

define weak void @put_float_array(i32 signext %count, float* %array) #0 {
  call void @__sysy_print_floats(i32 %count, float* %array, void (float)* @put_float)
  ret void
}
