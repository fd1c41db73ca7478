! A gang-private array of WORDS doubles.
program gang_private
  implicit none
  integer, parameter :: n = 1000
  real(8) :: tile(WORDS), res(n), total
  integer :: j, q
  !$acc parallel loop gang private(tile, total) copyout(res)
  do j = 1, n
    !$acc loop vector
    do q = 1, WORDS
      tile(q) = j
    end do
    total = 0
    !$acc loop vector reduction(+:total)
    do q = 1, WORDS
      total = total + tile(q)
    end do
    res(j) = total
  end do
  if (any(res /= [(real(j, 8)*WORDS, j = 1, n)])) error stop 'wrong results'
end program gang_private
