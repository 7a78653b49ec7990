; For BUAA from 2024 on, whose getint discards the rest of its line.

define weak signext i32 @getint() #0 {
entry:
  %number = call i32 @__sysy_read_int()
  br label %discard
discard:
  %code = call i32 @__sysy_read_byte()
  switch i32 %code, label %discard [ i32 10, label %done
                                     i32 -1, label %done ]
done:
  ret i32 %number
}
