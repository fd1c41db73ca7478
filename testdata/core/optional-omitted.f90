! flags: --compiler nvhpc:25.7
module scaling
  implicit none
contains
  subroutine bare(x, s)
    !$acc routine seq
    real :: x
    real, optional :: s ! error: optional-in-routine
    x = x*s
  end subroutine bare

  subroutine flagged(x, s)
    !$acc routine seq
    real :: x
    real, optional :: s ! note: optional-in-routine
    logical :: given
    given = present(s)
    if (given) x = x*s
    if (.not. present(s)) return
    x = x + s
  end subroutine flagged

  subroutine all(x)
    real :: x(100)
    integer :: i
    !$acc parallel loop
    do i = 1, 100
      call bare(x(i))
      call flagged(x(i))
    end do
  end subroutine all
end module scaling
