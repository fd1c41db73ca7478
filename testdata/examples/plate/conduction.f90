module conduction
  implicit none
contains
  subroutine conduct(n, u, next, change)
    integer, intent(in) :: n
    real(8), intent(inout) :: u(n, n)
    real(8), intent(out) :: next(n, n), change
    integer :: i, j

    do j = 2, n - 1
      do i = 2, n - 1
        next(i, j) = (u(i-1, j) + u(i+1, j) + u(i, j-1) + u(i, j+1)) / 4
      end do
    end do
    change = 0
    do j = 2, n - 1
      do i = 2, n - 1
        change = max(change, abs(next(i, j) - u(i, j)))
        u(i, j) = next(i, j)
      end do
    end do
  end subroutine

  subroutine report(step, u, change)
    integer, intent(in) :: step
    real(8), intent(in) :: u(:, :), change

    print '(i5, 2es14.6)', step, sum(u) / size(u), change
  end subroutine
end module
