subroutine row(a)
  !$acc routine vector
  real :: a(9)
  a = 0
end subroutine row

subroutine rows(a)
  real :: a(9, 9)
  !$acc routine(row) vector
  !$acc parallel loop gang vector
  do i = 1, 9
    call row(a(:, i)) ! error: routine-level-mismatch
  end do
end subroutine rows

module faces
  interface
    subroutine row(a)
      !$acc routine seq ! error: routine-level-mismatch
      real :: a(9)
    end subroutine row
  end interface
end module faces
