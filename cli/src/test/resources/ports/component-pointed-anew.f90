! A copy of `g` back from the device would give `g%e` its old target.
module fields
  integer, parameter :: n = 6
  type grid
    integer :: f(n)
    integer, pointer :: d(:), e(:)
  end type
  type(grid) :: g
end module
program main
  use fields
  integer :: i, turn
  allocate(g%d(n), g%e(n))
  g%d = 1
  g%e = 2
  g%f = 3
  do turn = 1, 4
    g%e => g%d
    do i = 1, n
      g%f(i) = g%f(i) + i
    end do
  end do
  print *, g%e, g%f
end program
