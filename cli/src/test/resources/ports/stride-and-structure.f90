! gfortran 12 takes neither `simd` on this nest, nor `g` in a `map` clause.
module fields
  integer, parameter :: n = 6
  type grid
    integer :: f(n)
    integer, allocatable :: d(:)
  end type
end module
program main
  use fields
  type(grid) :: g
  integer :: a(n, n), i, j, turn
  g%f = 3
  a = 1
  do turn = 1, 4
    do j = 1, n
      do i = 1, n, 2
        a(i, j) = a(i, j) + g%f(i)
      end do
    end do
  end do
  print *, a
end program
