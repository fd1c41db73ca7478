! An update of `x` for the sake of `u` would fetch the garbage in the device's `v`.
module steps
  integer, parameter :: n = 6
contains
  subroutine show(x)
    integer :: x(n)
    if (n > 1) then
      print *, x
    end if
  end subroutine
end module
program main
  use steps
  integer :: u(n), v(n), i, turn
  u = 1
  v = 2
  !$acc enter data create(v)
  do turn = 1, 4
    do i = 1, n
      u(i) = u(i) + i
    end do
    call show(u)
    call show(v)
  end do
end program
