module statistics
contains
  subroutine total(a, s, use_gpu)
    real :: a(9), s, weights(9)
    logical :: use_gpu
    weights = 1
    !$acc kernels present(a, weights) if(use_gpu) ! note: not-present
    s = sum(a*weights)
    !$acc end kernels
  end subroutine

  subroutine mean(a, s, use_gpu)
    real :: a(9), s, weights(9)
    logical :: use_gpu
    weights = 1
    !$acc kernels present(a, weights) if(use_gpu) ! error: not-present
    s = sum(a*weights)/9
    !$acc end kernels
  end subroutine

  subroutine report(a, s, on)
    real :: a(9), s
    logical :: on, never
    never = .false.
    call total(a, s, .false.)
    call total(a, s, never)
    call mean(a, s, never)
    call mean(a, s, on)
  end subroutine

  ! The library may read the device's copy.
  subroutine forward(a)
    use vendor, only: interpolate
    real, intent(in) :: a(9)
    call interpolate(a)
  end subroutine

  subroutine step(a)
    real :: a(9)
    !$acc kernels present(a)
    a = 2*a
    !$acc end kernels
    call forward(a)
  end subroutine
end module
