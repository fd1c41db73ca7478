module kernels
contains
  subroutine double(a)
    real :: a(8)
    !$acc kernels present(a)
    a = 2*a
    !$acc end kernels
  end subroutine
end module
