! An automatic array of WORDS doubles in each of THREADS iterations.
module columns
  implicit none
contains
  subroutine fill(words, seed, total)
    !$acc routine seq
    integer, value :: words, seed
    real(8), intent(out) :: total
    real(8) :: column(words)
    integer :: pass, k
    column = seed
    ! Enough work that the threads hold their arrays at the same time, as a real routine's do.
    do pass = 1, 2000
      k = 1 + mod(pass, words)
      column(k) = column(k) + 1
    end do
    total = sum(column)
  end subroutine fill
end module columns

program automatic
  use columns
  implicit none
  real(8) :: res(THREADS)
  integer :: j
  !$acc parallel loop gang vector copyout(res)
  do j = 1, THREADS
    call fill(WORDS, j, res(j))
  end do
  if (any(res /= [(real(j, 8)*WORDS + 2000, j = 1, THREADS)])) error stop 'wrong results'
end program automatic
