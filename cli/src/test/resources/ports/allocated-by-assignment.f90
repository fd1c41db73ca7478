! The first assignment allocates `late`, although an `allocate` elsewhere gives it the same shape.
module fields
  integer, parameter :: n = 6
  integer, allocatable :: early(:), late(:)
contains
  subroutine prepare
    allocate(late(n))
  end subroutine
end module
program main
  use fields
  integer :: i, turn
  allocate(early(n))
  early = 1
  do turn = 1, 4
    do i = 1, n
      early(i) = early(i) + i
    end do
    late = early + 1
  end do
  print *, late
end program
